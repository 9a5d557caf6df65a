extends: base.yaml
system:
  type: bead
  gravity: 9.8
  mass: 0.5
  friction: 0.01
  wire: {shape: circle, radius: 2}
  angle: 120deg
  speed: 0.5
integrator: {method: rk3, dt: 2ms}
compare:
  runs:
    - {set: {system.constraint: exact}}
    - {set: {system.constraint: none}}
    - {set: {system.constraint: spring, system.gain: 400}}
    - {set: {system.constraint: baumgarte, system.gain: 400, system.damping: 20}}
    - {set: {system.constraint: projection}}
