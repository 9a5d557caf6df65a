# A lecture slide on chaos: a hidden twin starts a billionth of a radian away.
# Subject: Chaos
title: A billionth of a radian is enough
subtitle: '$\theta_1 = \theta_2 = 90°$,  RK4,  $\Delta t$ = 0.5 ms'
duration: 40
system:
  type: pendulum
  gravity: 9.81
  links:
    - {length: 1.0, mass: 1.0, angle: 90deg}
    - {length: 0.9, mass: 0.9, angle: 90deg}
exposure: {halo: 0.15}
compare:
  legend: false
  runs:
    - {label: Pendulum}
    - {label: Twin, show: false, add: {system.links.2.angle: 1e-9rad}}
plots:
  - {y: separation, scale: log, title: Distance to twin}
  - {y: 'tension1[1]', title: Link force}
captions:
  - text: 'The gap grows as $d(t) \approx d_0 e^{\lambda t}$ until it is as large as the motion'
