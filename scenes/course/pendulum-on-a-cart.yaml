# A pendulum on a free cart. The cart's position is cyclic, so momentum along the rail is kept.
# Subject: Lagrange
title: A pendulum on a cart
duration: 10
parameters: {M: 2 kg, m: 1 kg, l: 1 m, theta0: 80deg}
system:
  type: mechanism
  gravity: 9.81
  points:
    cart: {at: [0, 0], mass: M, slides_on: {shape: line, from: [-0.6, 0], to: [1.25, 0]}}
    bob: {at: [l*sin(theta0), -l*cos(theta0)], mass: m}
  rods: {arm: [cart, bob]}
points: {G: [center.x, center.y]}
exposure: {lamps: bob, halo: 0.1}
forces: {reactions: false}
labels: [{text: centre of mass, point: G, from: 0.2}]
board:
  - '$$\frac{\partial \mathcal{L}}{\partial x} = 0$$'
  - '$$p_x = (M + m)\,\dot{x} + m l \dot{\theta} \cos\theta$$'
plots:
  - y: [{value: M*cart.vx, label: Cart}, {value: m*bob.vx, label: Bob}, {value: momentum.x, label: Both}]
    title: Momentum along the rail
timeline:
  - {name: Setting up, hold: 3, caption: 'Nothing depends on where the cart is, so $p_x$ is conserved'}
  - {name: Recoil, until: 3, speed: 0.5, caption: 'The cart recoils, and the centre of mass moves only up and down'}
  - {name: Motion, until: 10, caption: 'The bob traces an ellipse, not a circle'}
