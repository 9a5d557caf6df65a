# A pendulum over three magnets: each pixel is a start, coloured by where it comes to rest.
duration: 30
parameters: {x0: 1, y0: 1, h: 0.3, c: sqrt(3)/2}
signals:
  top: 1/sqrt(x^2 + (y - 1)^2 + h^2)
  left: 1/sqrt((x + c)^2 + (y + 0.5)^2 + h^2)
  right: 1/sqrt((x - c)^2 + (y + 0.5)^2 + h^2)
system:
  type: formula
  start: {x: x0, y: y0}
  kinetic: (x'^2 + y'^2)/2
  potential: 0.25*(x^2 + y^2) - top - left - right
  forces: {x: -0.25*x', y: -0.25*y'}
integrator: {dt: 0.04, warn: false}
heatmap:
  x: {path: parameters.x0, from: -4, to: 4}
  y: {path: parameters.y0, from: -4, to: 4}
  value: atan2(x, y)
  min: -2.1
  max: 2.1
  map: ['#16324f', '#f2e8d5', '#d9532b']
style: {hide: text}
still: {size: 30x30 cm, dpi: 120}
