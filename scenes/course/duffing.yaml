# Duffing's double well, damped and driven: the ball hops between the wells, and twins soon part.
# Subject: Chaos
title: Duffing's double well
subtitle: '$\ddot{x} + \delta\dot{x} - x + x^3 = \gamma\cos\omega t$'
parameters: {delta: 0.3, gamma: 0.5, omega: 1.2}
signals: {height: x^4/4 - x^2/2}
system:
  type: formula
  start: {x: 1}
  kinetic: x'^2/2
  potential: height
  forces: {x: gamma*cos(omega*t) - delta*x'}
integrator: {dt: 5 ms}
compare:
  runs: [{label: '$x_0 = 1$'}, {label: '$x_0 = 1 + 10^{-6}$', add: {system.start.x: 1e-6}}]
points: {ball: [x, height]}
shapes: [{type: curve, y: u^4/4 - u^2/2, from: -1.75, to: 1.75}]
exposure: false
plots:
  - {y: x, title: Position}
  - {y: separation, scale: log}
timeline:
  - {until: 40, speed: 5, caption: 'A gentle periodic push moves the ball from well to well, irregularly'}
  - {until: 90, speed: 8, caption: 'A twin starts a millionth away, and the gap between them grows exponentially'}
  - {until: 160, speed: 7, caption: 'Before long, one tells nothing about which well the other is in'}
