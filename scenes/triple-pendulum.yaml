# Three links released from above the level, with a lamp on the last bob.
# Subject: Chaos
title: Triple pendulum
duration: 40
system:
  type: pendulum
  links: [{length: 0.7, angle: 110deg, count: 3}]
exposure: {color: "#39a9ff", halo: 0.15}
