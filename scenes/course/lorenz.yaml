# Lorenz's attractor as a long exposure: three equations, no randomness, and no repetition.
# Subject: Chaos
title: The Lorenz attractor
parameters: {sigma: 10, rho: 28, beta: 8/3}
system:
  type: formula
  start: {x: -5, y: -7, z: 20}
  equations:
    - x' = sigma*(y - x)
    - y' = x*(rho - z) - y
    - z' = x*y - beta*z
measures: {lambda: lyapunov}
points: {state: [x, y, z]}
camera: {azimuth: 20deg, elevation: 10deg}
exposure: {sigma: 1.2, tone: film, color_by: {signal: z, key: false}}
board:
  - '$\dot{x} = \sigma(y - x)$'
  - '$\dot{y} = x(\rho - z) - y$'
  - '$\dot{z} = xy - \beta z$'
plots: [{y: x, window: 15}]
timeline:
  - {until: 6, caption: 'The state spirals out from one unstable point, then crosses to the other'}
  - {until: 25, speed: 3, caption: 'The number of turns on each side follows no pattern'}
  - {until: 120, speed: 12, caption: 'Nearby states part as $e^{\lambda t}$, with $\lambda \approx {lambda:.1f}$ a second'}
