# Units, arithmetic, anchors, short forms, letter case and British keys.
Duration: 1/60 min
SYSTEM:
  type: Pendulum
  gravity: 981 cm/s^2
  links:
    - &link {length: 35 cm, mass: 200 g, angle: pi/2, velocity: 5 rpm}
    - {<<: *link, angle: 30°, damping: 2 mN m s}
    - {length: 0.35/sqrt(2), angle: 0.1 turn, velocity: -20 deg/s, count: 2}
integrator: {dt: 0.5 ms}
title: no
exposure: {colour: gold, halo: 15%}
camera: {centre: [0,0], width: 300 cm}
plots: energy
angles: yes
video: {size: 192x108, fps: 7/2}
