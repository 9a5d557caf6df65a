# Collisions. Momentum survives every one; kinetic energy survives only the elastic one.
# Subject: Newton
title: Three collisions
duration: 2.4
system:
  type: mechanism
  gravity: 0
  points:
    A: {at: [-2, 0], mass: 1, radius: 0.2, velocity: [1.5, 0]}
    B: {at: [0, 0], mass: 2, radius: 0.25}
compare:
  layout: grid
  columns: 1
  runs:
    - {label: '$e = 1$', set: {system.restitution: 1}}
    - {label: '$e = 0.5$', set: {system.restitution: 0.5}}
    - {label: '$e = 0$', set: {system.restitution: 0}}
exposure: false
arrows: velocity
board:
  - "$$m_A v_A + m_B v_B = m_A v_A' + m_B v_B'$$"
  - "$$v_B' - v_A' = e\\,(v_A - v_B)$$"
plots:
  - {y: momentum.x, title: Momentum, min: 0, max: 2}
  - {y: kinetic, title: Kinetic energy, min: 0}
timeline:
  - {name: Before, until: 1, speed: 0.3, caption: 'A ball of 1 kg strikes one of 2 kg at rest'}
  - {name: After, until: 2.4, speed: 0.3, caption: 'Momentum is kept in all three'}
  - {name: Energy, hold: 3, caption: 'Balls that stick together lose two thirds of the energy'}
