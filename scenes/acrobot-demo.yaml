# The acrobot's motor pushes one way, then the other, in a hundred Euler steps.
# Subject: Acrobot
title: Acrobot
subtitle: Torque −1 N·m, then +1 N·m
duration: 5
system:
  type: acrobot
  gravity: 9.81
  control:
    type: schedule
    steps: [{until: 2.5, torque: -1}, {torque: 1}]   # the switch falls on step 50
integrator: {method: euler, dt: 0.05, warn: false}   # coarse on purpose: compare with rk4
exposure: false
plots:
  - {y: [theta1, theta2], degrees: true}
  - {y: torque}
