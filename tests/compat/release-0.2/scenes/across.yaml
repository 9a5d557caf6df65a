duration: 1
parameters: {w: 1}
system: {type: formula, start: {x: 1}, lagrangian: x'^2 - w^2*x^2}
points: {p: [x, w]}
measures: {last: {final: x}}
compare:
  sweep: {parameters.w: {from: 1, to: 3, count: 3}}
  map: [teal, orange]
  fan: {width: 3, opacity: 0.8, blend: add}
plots: [{x: w, y: last, theory: cos(w)}, {x: x, y: x', field: true}]
video: {size: 320x180, fps: 4}
