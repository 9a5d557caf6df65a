# An engine's crank and piston. The connecting rod is pulled and pushed in turn.
title: Slider-crank
duration: 8
system:
  type: mechanism
  points:
    O: {at: [0, 0], fixed: true}
    A: [0.3, 0.4]
    piston: {at: [1.7, 0], mass: 5, slides_on: {shape: line, from: [0.7, 0], to: [2.2, 0]}}
  rods:
    crank: [O, A]
    rod: [A, piston]
  motors: {drive: {turns: crank, speed: 30rpm}}
exposure: false
plots:
  - {y: piston.vx, title: Piston velocity}
  - {y: rod.tension, title: Force in the rod}
