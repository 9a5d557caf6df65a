duration: 1
system: {type: pendulum, links: [{}, {}]}
measures: {flip: {first: abs(theta2) > 2}}
heatmap:
  x: {path: system.links.1.angle, from: -180deg, to: 180deg, count: 4, title: Upper}
  y: {path: system.links.2.length, from: 0.5, to: 2, count: 3, scale: log}
  value: flip
  scale: log
  map: twilight
  min: 0.1
  max: 1
  unmet_color: black
  failed_color: red
video: {size: 320x180, fps: 4}
