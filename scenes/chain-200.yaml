# A fine chain leaves the table so fast that it billows out beyond the edge.
# Subject: Newton
title: A chain of 200 links
system: {type: chain, count: 200, length: 5 mm, mass: 1 g, gravity: 9.81}
timeline:   # the last particle leaves at 2.038 s
  - {until: 1.5, speed: 0.25}
  - {speed: 0.05}
exposure: false
strobe: {every: 20ms, from: 1.9}   # earlier shapes, to show the bulge grow
