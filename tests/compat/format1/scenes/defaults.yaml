# No version, and the defaults of each system and of the integrator.
system: pendulum
duration: 1
video: {size: 192x108, fps: 4}
compare:
  runs:
    - {set: {system.links.1.angle: 40deg}}
    - {set: {system: acrobot, system.links.1.angle: 40deg}}
    - {set: {system: bead}}
