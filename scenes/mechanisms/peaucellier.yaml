# The Peaucellier-Lipkin cell turns an arc into an exact straight line.
title: Peaucellier's straight line
duration: 12
parameters: {x: 2.6875, y: sqrt(9 - x^2)}
system:
  type: mechanism
  points:
    O: {at: [0, 0], fixed: true}
    C: {at: [1, 0], fixed: true}
    Q: [2, 0]
    A: [x, y]
    B: [x, -y]
    P: {at: [3.375, 0], mass: 1}
  rods: [[C, Q], [O, A], [O, B], [Q, A], [Q, B], [A, P], [B, P]]
  motors: {drive: {turns: CQ, angle: 70deg * sin(2*pi*t/6)}}
