# A lecture clip on the acrobot's swing-up: pump energy in at the elbow, then balance.
# Subject: Acrobot
title: Swinging up with one motor
subtitle: Energy shaping, then a linear regulator
system: {type: acrobot, gravity: 9.81, control: {type: swing-up}}
exposure: {fade: 3}
labels: [{text: motor, point: elbow, to: 3}]
plots:
  - {y: energy, lines: [{y: 19.62, label: upright}]}
  - {y: torque}
timeline:
  - {name: Pumping, until: 12, caption: 'The motor does work in time with the swing: $\dot{E} = \tau\, \dot\theta_2$'}
  - {name: The catch, until: 14.5, speed: 0.5, caption: 'Near the top, the regulator takes over'}
  - {name: Balance, until: 20, caption: 'It balances with $\tau = -K x$'}
