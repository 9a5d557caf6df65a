# A metre of chain in 20, 50 and 200 links ends in much the same shape.
# Subject: Newton
title: One metre of chain, three ways
subtitle: A finer chain starts more gently, so each has the gravity that takes it off in 2 s
system: {type: chain}
compare:
  layout: grid
  runs:
    - label: 20 links, g = 4.4 m/s²
      set: {system.count: 20, system.length: 5 cm, system.mass: 10 g, system.gravity: 4.358}
    - label: 50 links, g = 6.3 m/s²
      set: {system.count: 50, system.length: 2 cm, system.mass: 4 g, system.gravity: 6.327}
    - label: 200 links, g = 10.2 m/s²
      set: {system.count: 200, system.length: 5 mm, system.mass: 1 g, system.gravity: 10.182}
timeline: [{speed: 0.125}]
exposure: false
