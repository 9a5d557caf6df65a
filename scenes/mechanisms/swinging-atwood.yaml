# Atwood's machine with one weight set swinging. At a mass ratio of 4.5 it draws this flower.
title: Swinging Atwood machine
duration: 40
system:
  type: mechanism
  points:
    L: {at: [-1.6, 0], fixed: true}
    R: {at: [0, 0], fixed: true}
    weight: {at: [-1.6, -0.4], mass: 4.5}
    bob: {at: [1, 0], mass: 1}
  strings: {cord: [weight, L, R, bob]}
forces: {reactions: false}
exposure: {halo: 0.15}
