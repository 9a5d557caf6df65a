# A crank and a rocker. A point on the plate between them draws a coupler curve.
title: Four-bar linkage
duration: 8
system:
  type: mechanism
  points:
    O: {at: [0, 0], fixed: true}
    D: {at: [3, 0], fixed: true}
    A: [0, 1]
    B: [2.3, 1.9]
    P: [0.7, 2.6]
  rods:
    crank: {ends: [O, A], mass: 1}
    rocker: {ends: [D, B], mass: 1}
  bodies: {coupler: {points: [A, B, P], mass: 2}}
  motors: {drive: {turns: crank, speed: 15rpm}}
plots: [{y: drive.torque, title: Motor torque}]
