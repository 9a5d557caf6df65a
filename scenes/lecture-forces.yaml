# A lecture clip on the forces in the links, with a slow replay of the moment that they push.
# Subject: Newton
title: A rod can push
subtitle: Released from above the horizontal
system: {type: pendulum, links: [{count: 2, angle: 135deg}]}
exposure: false
arrows: [{type: weight, scale: 25 N}, {type: constraint, scale: 25 N}]
plots:
  - {y: [tension1, tension2], title: Link force}
  - {y: [kinetic, potential, energy], title: Energy}
timeline:
  - {name: Release, hold: 3, caption: 'At the start both links are in compression, shown blue'}
  - {until: 2.6, speed: 0.35, caption: 'The tension in the upper link is {tension1:.0f} N'}
  - {name: Replay, from: 0, until: 0.6, speed: 0.12, caption: 'A string would go slack here; a rod pushes'}
  - {hold: 1.5}
