# A benchmark of multibody dynamics. Twice in each turn it folds flat, and could go three ways.
title: Double four-bar
duration: 10
system:
  type: mechanism
  gravity: 9.81
  points:
    O: {at: [0, 0], fixed: true}
    P: {at: [1, 0], fixed: true}
    Q: {at: [2, 0], fixed: true}
    A: {at: [0, 1], velocity: [1, 0]}
    B: [1, 1]
    C: [2, 1]
  rods:
    left: {ends: [O, A], mass: 1}
    middle: {ends: [P, B], mass: 1}
    right: {ends: [Q, C], mass: 1}
    AB: {ends: [A, B], mass: 1}
    BC: {ends: [B, C], mass: 1}
exposure: false
forces: {reactions: false}
plots: [{y: [kinetic, potential, energy], title: Energy}]
