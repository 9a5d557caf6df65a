extends: base.yaml
system: {type: pendulum, links: [{angle: 60deg}]}
compare:
  layout: grid
  columns: 3
  scales: separate
  map: inferno
  sweep:
    system.links.1.angle: [30deg, 60deg]
    system.gravity: {from: 1, to: 9, count: 3, scale: log}
