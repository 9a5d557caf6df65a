# A rope of 200 links falls from the level, and its tip cracks like a whip.
title: A rope of 200 links
duration: 6
system:
  type: pendulum
  links: [{length: 1 cm, mass: 5 g, angle: 90deg, count: 200}]
integrator: {dt: 0.02 ms}           # the tip turns at hundreds of radians a second
exposure: {halo: 0.15}
