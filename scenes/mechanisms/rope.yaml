# A rope that hangs between two hooks lets go of one. Its end outruns a falling stone.
title: A rope lets go
duration: 1.4
system:
  type: mechanism
  points:
    hook: {at: [0, 0], fixed: true}
    stone: {at: [1.3, 0], mass: 0.2}
    end: [1, 0]
  rods: {rope: {ends: [hook, end], length: 2, mass: 1, pieces: 30}}
  walls: {floor: [[0.9, -2.1], [1.7, -2.1]]}
exposure: {halo: 0.15}
timeline: [{hold: 1}, {until: 0.8, speed: 0.15}, {until: 1.4, speed: 0.3}, {hold: 1}]
