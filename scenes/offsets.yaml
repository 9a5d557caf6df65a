# Starting a thousand times closer buys only a few more seconds of agreement.
# Subject: Chaos
title: A thousand times closer, four seconds longer
subtitle: 'On average the gain is $\ln(1000)/\lambda$ = 4.9 s'
duration: 20
system:
  type: pendulum
  links: [{angle: 120deg, count: 2}]
integrator: {dt: 2 ms}
exposure: false
trails: [tip]
compare:
  runs:
    - {label: Reference}
    - {label: '$10^{-6}$ rad away', add: {system.links.2.angle: 1e-6rad}}
    - {label: '$10^{-9}$ rad away', add: {system.links.2.angle: 1e-9rad}}
plots:
  - {y: separation, scale: log, title: Distance to the reference, lines: [1]}
