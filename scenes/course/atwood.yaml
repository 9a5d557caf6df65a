# Atwood's machine. The difference of two weights accelerates the sum of their masses.
# Subject: Newton
title: Atwood's machine
duration: 1.8
parameters: {m1: 1 kg, m2: 1.2 kg, g: 9.81, a: g*(m2 - m1)/(m1 + m2), T: 2*m1*m2*g/(m1 + m2)}
system:
  type: mechanism
  gravity: g
  points:
    L: {at: [-0.3, 0], fixed: true}
    R: {at: [0.3, 0], fixed: true}
    A: {at: [-0.3, -2], mass: m1}
    B: {at: [0.3, -0.5], mass: m2}
  strings: {cord: [A, L, R, B]}
exposure: false
forces: {reactions: false}
labels: [{text: '$m_1$', point: A}, {text: '$m_2$', point: B}]
board:
  - '$$a = \frac{m_2 - m_1}{m_1 + m_2}\, g$$'
  - '$$T = \frac{2 m_1 m_2}{m_1 + m_2}\, g$$'
plots:
  - {y: B.speed, title: Speed, theory: [{value: a*t, label: $at$}]}
timeline:
  - {name: Setting up, hold: 3, caption: 'One string joins {m1:.1f} kg to {m2:.1f} kg'}
  - {name: Motion, until: 1.8, speed: 0.3, caption: 'Both accelerate at {a:.2f} m/s², an eleventh of $g$'}
  - {name: Tension, hold: 3, caption: 'The tension, {cord.tension:.1f} N, lies between the two weights'}
