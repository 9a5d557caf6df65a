# A lamp on two arms, pushed by cranks whose speeds are not quite two to three.
duration: 186
system:
  type: mechanism
  gravity: 0
  points:
    O: {at: [-1.3, 0], fixed: true}
    Q: {at: [1.3, 0], fixed: true}
    A: [-1.3, 0.9]
    B: [1.3, 0.85]
    P: [0, 2.9]
  rods:
    left: {ends: [O, A], mass: 1}
    right: {ends: [Q, B], mass: 1}
    AP: {ends: [A, P], mass: 1}
    BP: {ends: [B, P], mass: 1}
  motors: {first: {turns: left, speed: 20rpm}, second: {turns: right, speed: -30.08rpm}}
integrator: {dt: 5 ms}
exposure:
  tone: film
  sigma: 0.28
  grain: 0.1
  lamps: P
  color_by: {signal: t, map: ['#19c3a6', '#2f7bff', '#b14dff', '#ff4d6d', '#ffb347']}
style: {background: black, hide: [linkage, text]}
still: {size: A2 landscape}
