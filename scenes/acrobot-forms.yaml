# The acrobot's full equations keep its energy, and the short form in some published code does not.
# Subject: Acrobot
title: Two forms of the acrobot
duration: 10
system:
  type: acrobot
  gravity: 9.81
  links: [{angle: 90deg}, {angle: 0}]   # released level, with no motor
integrator: {warn: false}
compare:
  runs:
    - {label: Full}
    - {label: Short, set: {system.equations: short}}
exposure: false
trails: tip
plots:
  - {y: energy}
