# Foucault's pendulum from above, on a fast-turning planet: its plane turns at Ω sin(latitude).
# Subject: Central forces and frames
title: Foucault's pendulum
subtitle: '$L = \tfrac{1}{2}(\dot{x}^2 + \dot{y}^2) + \Omega\sin\lambda\,(x\dot{y} - y\dot{x}) - \tfrac{g}{2l}(x^2 + y^2)$'
parameters: {g: 9.81 m/s^2, l: 0.6 m, day: 24 s, Omega: 2*pi/day, lambda: 30deg}
signals:
  # The direction of the swing: the long axis of the ellipse that the bob is on.
  vx: x' - Omega*sin(lambda)*y
  vy: y' + Omega*sin(lambda)*x
  plane: 'atan2(2*(x*y + l/g*vx*vy), x^2 - y^2 + l/g*(vx^2 - vy^2))/2'
system:
  type: formula
  start: {x: 5 cm, y: 0 m}
  lagrangian: (x'^2 + y'^2)/2 + Omega*sin(lambda)*(x*y' - y*x') - g/(2*l)*(x^2 + y^2)
points: {bob: [x, y]}
shapes:
  - {type: circle, center: [0, 0], radius: 5.5 cm}
  - {type: line, ends: [[-0.055, 0], [0.055, 0]], dashed: true}
exposure: false
trails: {length: all, width: 2}
plots:
  - {y: 'mod(10deg - plane, pi) - 10deg', degrees: true, title: Clockwise turn of the swing,
     theory: {value: Omega*sin(lambda)*t, label: '$\Omega t\sin\lambda$'}}
timeline:
  - {until: 7, caption: 'A pendulum at 30° north, seen from above. Here a day lasts 24 s'}
  - {until: 14, caption: 'The Coriolis force bends each swing to the right'}
  - {until: 21, caption: 'The plane of the swing turns clockwise, by half a turn a day'}
