system: {type: chain, count: 3, length: 0.5, mass: 2, gravity: 1, impact: inelastic, step_factor: 0.05}
compare:
  runs:
    - {label: Inelastic}
    - {label: Damped, set: {system.impact: {damping: 15}}}
video: {size: 192x108, fps: 2}
camera: {follow: tip, width: 2}
