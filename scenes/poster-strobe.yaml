# A chronophotograph in Marey's manner: one fall of a triple pendulum, flashed every 40 ms.
# Subject: Prints
title: One fall, every 40 ms
duration: 1.4
system: {type: pendulum, links: [{count: 3, angle: 100deg}]}
strobe: {every: 40ms, opacity: 0.55}
exposure: false
readouts: []
still: {size: A3, dpi: 300}
