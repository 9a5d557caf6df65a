# The cradle. Each pair of equal balls swaps velocities, so two in means two out.
# Subject: Newton
title: Newton's cradle
duration: 8
parameters: {r: 0.1 m}
system:
  type: mechanism
  points:
    a: {at: [0, 0], fixed: true}
    b: {at: [2*r, 0], fixed: true}
    c: {at: [4*r, 0], fixed: true}
    d: {at: [6*r, 0], fixed: true}
    f: {at: [8*r, 0], fixed: true}
    A: {at: [-0.6, -0.8], mass: 1, radius: r}
    B: {at: [2*r - 0.6, -0.8], mass: 1, radius: r}
    C: {at: [4*r, -1], mass: 1, radius: r}
    D: {at: [6*r, -1], mass: 1, radius: r}
    F: {at: [8*r, -1], mass: 1, radius: r}
  strings: {s1: [a, A], s2: [b, B], s3: [c, C], s4: [d, D], s5: [f, F]}
exposure: false
forces: {reactions: false}
board:
  - "$$v_1 + v_2 = v_1' + v_2'$$"
  - "$$v_1^2 + v_2^2 = v_1'^2 + v_2'^2$$"
  - "$$v_1' = v_2, \\quad v_2' = v_1$$"
plots:
  - y: [{value: A.vx, label: First}, {value: C.vx, label: Middle}, {value: F.vx, label: Last}]
    title: Velocity
timeline:
  - {name: Setting up, hold: 2.5, caption: 'Equal balls that collide elastically swap velocities'}
  - {name: Two in, until: 2, speed: 0.35, caption: 'The swaps run along the row: two come in, and two go out'}
  - {name: Motion, until: 8, caption: 'The middle ball passes on every blow, and never moves'}
