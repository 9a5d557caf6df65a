# A load crosses a Warren truss. The top is always pushed, the deck pulled, and diagonals change sign.
title: Warren truss
duration: 12
parameters: {W: 1000 N}
signals: {x: 2 - 2*cos(pi*t/6)}
system:
  type: mechanism
  points:
    A: {at: [0, 0], fixed: true}
    B: {at: [1, 0], force: [0, '-W*max(0, 1 - abs(x - 1))']}
    C: {at: [2, 0], force: [0, '-W*max(0, 1 - abs(x - 2))']}
    D: {at: [3, 0], force: [0, '-W*max(0, 1 - abs(x - 3))']}
    E: {at: [4, 0], slides_on: {shape: line, from: [3.75, 0], to: [4.25, 0]}}
    F: [0.5, 0.85]
    G: [1.5, 0.85]
    H: [2.5, 0.85]
    I: [3.5, 0.85]
  rods: [[A, B], [B, C], [C, D], [D, E], [F, G], [G, H], [H, I],
         [A, F], [F, B], [B, G], [G, C], [C, H], [H, D], [D, I], [I, E]]
exposure: false
