# A ball on a string, thrown too gently to go round. The string goes slack, sags, and snaps taut.
title: A string cannot push
duration: 6
system:
  type: mechanism
  points:
    O: {at: [0, 0], fixed: true}
    ball: {at: [0, -1], mass: 1, velocity: [6.2, 0]}
  strings: {cord: {through: [O, ball], restitution: 0.7}}
exposure: {halo: 0.15}
plots: [{y: cord.tension, title: Tension}, {y: energy, title: Energy}]
timeline: [{until: 6, speed: 0.4}]
