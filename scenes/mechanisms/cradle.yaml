# Newton's cradle: the blow passes through the row, and only the last ball leaves.
title: Newton's cradle
duration: 10
parameters: {r: 0.1 m}
system:
  type: mechanism
  points:
    a: {at: [0, 0], fixed: true}
    b: {at: [2*r, 0], fixed: true}
    c: {at: [4*r, 0], fixed: true}
    d: {at: [6*r, 0], fixed: true}
    e: {at: [8*r, 0], fixed: true}
    A: {at: [-0.6, -0.8], mass: 1, radius: r}
    B: {at: [2*r, -1], mass: 1, radius: r}
    C: {at: [4*r, -1], mass: 1, radius: r}
    D: {at: [6*r, -1], mass: 1, radius: r}
    E: {at: [8*r, -1], mass: 1, radius: r}
  strings: {s1: [a, A], s2: [b, B], s3: [c, C], s4: [d, D], s5: [e, E]}
forces: {reactions: false}
exposure: false
