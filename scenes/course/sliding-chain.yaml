# A chain slides off a table, and loses energy though nothing rubs.
# Subject: Newton
title: A chain slides off a table
system: {type: chain, count: 20, length: 5 cm, mass: 10 g, gravity: 9.81}
exposure: false
readouts: [t, fallen]
measures:
  half: {first: fallen > 10}
  lost: {final: -1000*work}
board:
  - text: '$$\ddot{x} = \frac{g}{L}\,x$$'
  - 'if nothing is lost, with $x$ hanging of a length $L$'
plots:
  - {y: fallen, title: Particles off the table, lines: [{when: fallen > 10, label: half}]}
  - {name: loss, y: -1000*work, title: Energy lost, unit: mJ}
timeline:
  - {name: At rest, hold: 3, caption: 'One particle hangs at the edge, and pulls the other twenty'}
  - {name: Sliding, until: 1.12, speed: 0.2, caption: 'The more has fallen, the harder it pulls'}
  - {until: 1.4, speed: 0.05, show: loss, caption: 'Each particle has rounded the edge with a jerk, which costs energy'}
  - {hold: 3, caption: 'Half had left by {half:.2f} s, and the jerks cost {lost:.1f} mJ'}
