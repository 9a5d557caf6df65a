# A ball thrown through a vacuum and through air: drag shortens the range and steepens the fall.
# Subject: Newton
title: A projectile with drag
subtitle: '$\ddot{\mathbf{r}} = \mathbf{g} - c\,|\dot{\mathbf{r}}|\,\dot{\mathbf{r}}$'
parameters: {g: 9.81 m/s^2, c: 0, v0: 30 m/s, alpha: 50deg}
signals: {v: "hypot(x', y')"}
system:
  type: formula
  start: {x: 0 m, y: 0 m, x': v0*cos(alpha), y': v0*sin(alpha)}
  equations: ["x'' = -c*v*x'", "y'' = -g - c*v*y'"]
  events: [{when: y < 0, stop: true}]
compare:
  runs:
    - {label: Vacuum}
    - {label: Baseball, set: {parameters.c: 0.006}}
    - {label: Tennis ball, set: {parameters.c: 0.02}}
points: {ball: [x, y]}
shapes: [{type: wall, ends: [[-3, 0], [95, 0]]}]
exposure: false
trails: {length: all}
plots: [{x: x, y: "x'", title: Horizontal velocity, min: 0}]
timeline:
  - {hold: 2, caption: 'Three balls leave at 30 m/s, 50° above the horizontal'}
  - {until: 2.4, speed: 0.6, caption: 'Only in a vacuum does the horizontal velocity stay the same'}
  - {until: 5, speed: 0.6, caption: 'In air, a ball comes down more steeply than it went up'}
  - {hold: 3, caption: 'The range falls from 90 m to 64 m and 40 m'}
