# Liouville's theorem: a blob of pendulums' states is sheared into a spiral, and keeps its area.
# Subject: Chaos
title: Liouville's theorem
subtitle: '$\partial\dot{\theta}/\partial\theta + \partial\dot{p}/\partial p = 0$'
parameters: {n: 1, radius: 0.5*sqrt(n/1500), turn: n*137.508deg}
system:
  type: formula
  # The starts fill a disc evenly, as the seeds of a sunflower do.
  start: {theta: (1.9 + radius*cos(turn)) rad, p: radius*sin(turn)}
  equations: [theta' = p, p' = -sin(theta)]
integrator: {dt: 25 ms}
compare:
  sweep: {parameters.n: {from: 1, to: 1500, count: 1500}}
  legend: false
exposure: false
plots:
  - {x: theta, y: p, field: true, window: 0.02, title: Momentum $p$, x_min: -pi, x_max: pi, min: -2.2, max: 2.2}
timeline:
  - {hold: 2.5, caption: '1,500 pendulums start from states that fill a small blob'}
  - {until: 14, speed: 2.5, caption: 'Wider swings take longer, so the blob is sheared'}
  - {until: 36, speed: 3, caption: 'It thins as it lengthens: its area never changes'}
