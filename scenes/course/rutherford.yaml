# Rutherford scattering: the closer a charge is aimed at the nucleus, the more it is turned.
# Subject: Central forces and frames
title: Rutherford scattering
subtitle: '$\tan(\theta/2) = d/2b$'
# d is the closest approach of a charge that is aimed dead centre. Its speed far away is v.
parameters: {d: 1, v: 4, b: 1, k: d*v^2/2, far: 200, v0: 'sqrt(v^2 - 2*k/hypot(far, b))'}
signals: {turn: "atan2(y', x')"}
system:
  type: formula
  start: {x: -far, y: b, x': v0}
  kinetic: (x'^2 + y'^2)/2
  potential: 'k/hypot(x, y)'
integrator: {dt: 2 ms}
duration: 100
measures: {theta: {final: turn}}
compare:
  sweep: {parameters.b: {from: 0.1, to: 4, count: 12, scale: log}}
  legend: false
  map: viridis
points: {charge: [x, y]}
shapes: [{type: circle, center: [0, 0], radius: 0.2, label: Nucleus}]
camera: {center: [0, 3.5], width: 14, height: 9}
exposure: false
trails: {length: all}
readouts: []
plots:
  - {x: b, y: {value: theta, dots: true}, degrees: true, title: Deflection, min: 0,
     theory: {value: 2*atan(d/(2*b)), label: Rutherford}}
timeline:
  - {from: 48, until: 50.6, speed: 0.5, caption: 'Equal charges approach a heavy nucleus, aimed a distance $b$ from it'}
  - {until: 54, speed: 0.6, caption: 'Distant ones are barely turned; the closest come almost straight back'}
  - {hold: 3, caption: 'The angle follows Rutherford''s formula'}
