extends: base.yaml
system: {type: bead, at: 0.1}
integrator: {dt: 2ms}
compare:
  runs:
    - {label: Ellipse, set: {system.wire: {shape: ellipse, width: 3, height: 1}}}
    - {label: Line, set: {system.wire: {shape: line, from: [0, 0], to: [1, -1]}, system.ends: release}}
    - {label: Cycloid, set: {system.wire: {shape: cycloid, from: [0, 0], to: [2, -1]}}}
    - {label: Arch, set: {system.wire: {shape: cycloid, radius: 0.5}}}
    - {label: Formula, set: {system.wire: {shape: formula, x: u, y: u^2, from: -1, to: 1, closed: false}}}
    - {label: Spline, set: {system.wire: {shape: spline, points: [[0, 1], [1, 0], [2, 0.5]], closed: true}}}
