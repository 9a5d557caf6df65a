# Two double pendulums start a billionth of a radian apart, and soon have nothing in common.
# Subject: Chaos
title: The double pendulum
system: {type: pendulum, gravity: 9.81, links: [{angle: 120deg}, {angle: 120deg}]}
compare:
  runs: [{label: Pendulum}, {label: Twin, add: {system.links.2.angle: 1e-9rad}}]
exposure: {fade: 4}
board:
  - '$$\begin{aligned} \frac{\mathcal{L}}{ml^2} = {} & \dot\theta_1^2 + \tfrac12\dot\theta_2^2 + \dot\theta_1\dot\theta_2\cos(\theta_1 - \theta_2) \\ & + \tfrac{g}{l}\,(2\cos\theta_1 + \cos\theta_2) \end{aligned}$$'
plots:
  - {name: gap, y: separation, scale: log, title: Distance between them, fit: {from: 1, to: 14}}
timeline:
  - {name: Start, hold: 3, caption: 'Two pendulums, $10^{-9}$ rad apart'}
  - {name: Together, until: 4, caption: 'They obey the same equations, and look like one'}
  - {name: Growth, until: 13, show: gap, caption: 'But the gap grows exponentially, as $d_0\,e^{\lambda t}$'}
  - {name: Apart, until: 24, caption: 'Each further digit of the start buys under two seconds'}
