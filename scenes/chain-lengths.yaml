# A metre of chain in more and more links starts ever more gently, and so leaves later.
title: One metre of chain, three ways
system: {type: chain, gravity: 9.81}
compare:
  layout: grid
  runs:   # the last particles leave at 1.33, 1.61 and 2.04 s
    - {label: 20 links, set: {system.count: 20, system.length: 5 cm, system.mass: 10 g}}
    - {label: 50 links, set: {system.count: 50, system.length: 2 cm, system.mass: 4 g}}
    - {label: 200 links, set: {system.count: 200, system.length: 5 mm, system.mass: 1 g}}
camera: {center: [-0.35, -0.6], width: 1.5, height: 1.5}   # the first to leave falls out of view
timeline: [{speed: 0.125}]
exposure: false
