extends: base.yaml
system: {type: pendulum, links: [{angle: 120deg, count: 2}]}
compare:
  layout: overlay
  legend: true
  runs:
    - {label: Reference, color: gold}
    - {label: 'Twin, nudged', add: {system.links.2.angle: 1e-3rad}}
    - {set: {integrator.method: euler, integrator.dt: 0.1ms}, show: false}
    - {set: {integrator.method: rk2}}
plots:
  - {y: separation, scale: log, fit: {from: 0.2, to: 0.9, label: Growth}}
  - y: energy[2]
