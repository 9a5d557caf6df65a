# A lecture clip on constraint drift: with nothing to pull it back, the bead leaves its wire.
# Subject: Integrators
title: The bead drifts off its wire
subtitle: RK3 on $x$ and $y$, with no correction
duration: 20
system: {type: bead, gravity: 9.8, wire: circle, angle: 120deg, constraint: none}
integrator: {method: rk3, dt: 10ms}
exposure: false
inset: {zoom: 250}
readouts: [t, {value: offset * 1000, label: offset, unit: mm}]
plots:
  - {y: offset * 1000, title: Distance from the wire (mm)}
  - {y: normal}
captions:
  - {to: 9, text: 'The wire''s force keeps $\ddot{r} = 0$, but nothing restores $r$ or $\dot{r}$'}
  - {from: 9, text: 'Each small error stays, and the inset shows them adding up'}
