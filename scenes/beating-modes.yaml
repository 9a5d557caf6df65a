# Both normal modes at once, so that the swing passes from one bob to the other and back.
# Subject: Oscillations
title: Two modes beating
subtitle: Periods of 2.10 s and 1.90 s fall in and out of step every 20 s
duration: 40
system:
  type: pendulum
  links: [{mass: 100}, {mass: 1}]   # a light lower bob brings the two periods close
  modes:
    - {number: 1, amplitude: 10deg}
    - {number: 2, amplitude: 10deg}
exposure: false
trails: [{length: 0.5}]
plots:
  - {y: theta1, title: Upper link, degrees: true}
  - {y: theta2, title: Lower link, degrees: true}
