# Whitworth's quick return: a steady crank drives the ram out slowly and back twice as fast.
title: Whitworth quick return
duration: 12
system:
  type: mechanism
  points:
    O: {at: [0, 0], fixed: true}
    C: {at: [0, 0.25], fixed: true}
    pin: {at: [0, 0.75], slides_on: lever}
    nose: [0, 0.95]
    tail: [0, -0.5]
    ram: {at: [sqrt(1.8^2 - 0.5^2), 0], mass: 5, slides_on: {shape: line, from: [1.1, 0], to: [2.5, 0]}}
  rods: {crank: [C, pin], link: [tail, ram]}
  bodies: {lever: [O, nose, tail]}
  motors: {drive: {turns: crank, speed: 15rpm}}
exposure: false
plots: [{y: ram.x, title: Ram}]
