# Kapitza's pendulum: shake the pivot hard enough, and the pendulum stands upside down.
# Subject: Lagrange
title: Kapitza's pendulum
subtitle: 'Upright is stable when $a^2\omega^2 > 2gl$'
parameters: {g: 9.81 m/s^2, l: 1 m, omega: 50 rad/s, a: 0.12 m}
signals:
  lift: a*cos(omega*t)
  x: l*sin(theta)
  y: lift + l*cos(theta)
system:
  type: formula
  start: {theta: 20deg}
  kinetic: (x'^2 + y'^2)/2
  potential: g*y
  forces: {theta: -0.6*theta'}
compare:
  layout: grid
  runs:
    - {label: '$a$ = 6 cm', set: {parameters.a: 6 cm}}
    - {label: '$a$ = 12 cm'}
points: {pivot: {at: [0, lift], show: false}, bob: [x, y]}
shapes:
  - {type: line, ends: [[0, -0.25], [0, 0.25]]}
  - {type: block, center: pivot, size: 0.1}
  - {type: rod, ends: [pivot, bob]}
exposure: false
plots: [{y: theta, degrees: true, title: Angle from upright}]
timeline:
  - {until: 0.6, speed: 0.15, caption: 'Each pivot shakes up and down eight times a second'}
  - {until: 4, speed: 0.7, caption: 'With a stroke under 8.9 cm each way, the pendulum falls'}
  - {until: 10, caption: 'With more, it swings back and settles upside down'}
