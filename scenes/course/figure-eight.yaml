# Three equal masses that chase each other round a figure of eight, held only by their gravity.
# Subject: Central forces and frames
title: Three bodies in a figure of eight
subtitle: '$V = -Gm^2\,(1/r_{12} + 1/r_{23} + 1/r_{31})$'
parameters: {a: 0.97000436, b: -0.24308753, vx: 0.466203685, vy: 0.43236573}
signals:
  r12: 'hypot(x1 - x2, y1 - y2)'
  r23: 'hypot(x2 - x3, y2 - y3)'
  r31: 'hypot(x3 - x1, y3 - y1)'
system:
  type: formula
  start: {x1: a, y1: b, x2: -a, y2: -b, x3: 0, y3: 0,
          x1': vx, y1': vy, x2': vx, y2': vy, x3': -2*vx, y3': -2*vy}
  kinetic: (x1'^2 + y1'^2 + x2'^2 + y2'^2 + x3'^2 + y3'^2)/2
  potential: -1/r12 - 1/r23 - 1/r31
points: {A: [x1, y1], B: [x2, y2], C: [x3, y3]}
exposure: false
trails: [{point: A, length: 2}, {point: B, length: 2}, {point: C, length: 2}]
plots: [{y: [x1, x2, x3], title: Horizontal position}]
timeline:
  - {until: 6.326, caption: 'Three equal masses attract each other, and all follow one path'}
  - {until: 12.652, caption: 'Each is a third of a period behind the next'}
  - {until: 18.978, caption: 'With $G = m = 1$ the orbit closes every 6.326 s'}
