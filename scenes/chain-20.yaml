# A metre of chain in 20 links slides off a smooth table, at a tenth of its speed.
# Subject: Newton
title: Chain sliding off a table
system: {type: chain, count: 20, length: 5 cm, mass: 10 g, gravity: 9.81}
timeline: [{speed: 0.1}]   # the last particle leaves at 1.333 s
exposure: false
plots:
  - {y: fallen}
  - {y: -1000 * work, title: Energy lost in impacts, unit: mJ}
