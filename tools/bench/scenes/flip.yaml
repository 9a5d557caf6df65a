duration: 10
system: {type: pendulum, links: [{}, {}]}
integrator: {dt: 5 ms}
measures:
  flip: {first: abs(theta2) > pi}
heatmap:
  x: {path: system.links.1.angle, from: -180deg, to: 180deg}
  y: {path: system.links.2.angle, from: -180deg, to: 180deg}
  value: flip
  scale: log
style: {hide: text}
