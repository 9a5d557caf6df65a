# Twins stay together in a low swing, and part exponentially after a high release.
# Subject: Chaos
title: Order and chaos in one pendulum
subtitle: Each has a hidden twin, a billionth of a radian away
duration: 30
system: {type: pendulum}
integrator: {dt: 2 ms}
exposure: {sigma: 1.2}
compare:
  layout: grid
  scales: separate
  runs:                             # `separation` is measured from the first of these
    - {label: Twin, show: false, add: {system.links.2.angle: 1e-9rad}}
    - {label: From rest}
  sweep:
    system.links.all.angle: [10deg, 120deg]
plots:
  - {y: separation, scale: log, title: Distance to twin}
