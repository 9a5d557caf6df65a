# A lecture clip on the forces in the links, with a slow replay of the moment that they push.
title: A rod can push
subtitle: Released from the horizontal
system:
  type: pendulum
  gravity: 9.81
  links: [{angle: 90deg}, {length: 0.9, mass: 0.9, angle: 90deg}]
exposure: {halo: 0.15}
arrows: [weight, constraint]
plots:
  - {y: [tension1, tension2], title: Link force}
  - {y: [kinetic, potential, energy], title: Energy}
timeline:
  - {name: Release, hold: 2, caption: 'At the start neither link carries any force'}
  - {until: 8, caption: 'The upper link pulls with {tension1:.0f} N'}
  - {name: Replay, from: 2.6, until: 3.3, speed: 0.15, caption: 'Blue is compression: a string would go slack'}
  - {hold: 1.5}
