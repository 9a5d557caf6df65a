# A pulse keeps its shape along a taut string, and comes back upside down.
# Subject: Oscillations
title: A wave on a string
duration: 7
parameters: {L: 4, T: 1, mu: 0.25, c: sqrt(T/mu), h: 0.5, w: 0.2}
system:
  type: mechanism
  gravity: 0
  points:
    hand: {path: [0, h*exp(-((t - 0.8)/w)^2)]}
    post: {at: [L, 0], fixed: true}
  springs: {cord: {ends: [hand, post], length: 0, stiffness: T/L, mass: mu*L, pieces: 200}}
integrator: {dt: 2 ms}
points: {P: [cord.100.x, cord.100.y]}
exposure: false
forces: {reactions: false, key: false}
labels: [{text: P, point: P}]
board:
  - '$$\frac{\partial^2 y}{\partial t^2} = c^2 \frac{\partial^2 y}{\partial x^2}, \quad c = \sqrt{T/\mu}$$'
plots:
  - y: P.y
    title: Height at P, halfway along
timeline:
  - {name: Out, until: 2.8, speed: 0.5, caption: 'A flick of the hand runs along the string at $c$ = {c:.0f} m/s'}
  - {name: Reflected, until: 4.8, speed: 0.5, caption: 'A fixed end sends it back upside down'}
  - {name: And again, until: 7, speed: 0.5, caption: 'The hand, now still, turns it over again'}
