extends: base.yaml
system:
  type: acrobot
  gravity: 9.8
  goal: 1
  equations: full
  links:
    - {length: 1, mass: 1, center: 0.5, inertia: 1, angle: 20deg, velocity: 0.1 rad/s, damping: 0.01}
    - {length: 1.2, center: middle, inertia: rod, count: 1}
  control: {type: none}
integrator: {dt: 2ms}
compare:
  runs:
    - {label: Free}
    - {label: Short, set: {system.equations: short}}
    - label: Schedule
      set:
        system.control: {type: schedule, limit: 1.5, steps: [{until: 0.4, torque: -2}, {torque: 1}]}
    - label: Formula
      set:
        system.control: {type: formula, torque: '2*sin(omega2)', limit: 1}
    - label: Balance
      set:
        system.links.1.angle: 179.5deg
        system.links.1.velocity: 0
        system.control: {type: lqr, limit: 100, angle_cost: 2, rate_cost: 1, torque_cost: 0.5}
    - label: Swing-up
      set:
        system.control: {type: swing-up, limit: 20, kd: 40, kp: 80, kv: 60, catch_cost: 10,
                         angle_cost: 1, rate_cost: 1, torque_cost: 1}
