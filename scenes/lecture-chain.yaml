# A lecture clip on the sliding chain, with a mark where half of it has left the table.
# Subject: Newton
title: A chain slides off a table
subtitle: 20 links of 5 cm, without friction
system: {type: chain, count: 20, length: 5 cm, mass: 10 g, gravity: 9.81}
exposure: false
readouts: [t, fallen]
plots:
  - {y: fallen, lines: [{when: fallen > 10, label: half has left}]}
  - {y: -1000 * work, title: Energy lost (mJ), lines: [{when: fallen > 10}]}
timeline:
  - {name: At rest, hold: 2, caption: 'One particle hangs at the edge, and pulls the other twenty'}
  - {name: First half, until: 1.12, speed: 0.2, caption: 'Each particle rounds the edge with a jerk, which costs energy'}
  - {name: Second half, until: 1.4, speed: 0.05, caption: 'Soon after half has left, the chain shoots clear of the edge, and the loss all but stops'}
  - {hold: 2, caption: 'The jerks have cost {-1000 * work:.1f} mJ'}
