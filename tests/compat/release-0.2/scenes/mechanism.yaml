duration: 1
system:
  type: mechanism
  gravity: 9.81
  restitution: 0.9
  points:
    O: {at: [0, 0], fixed: true}
    D: {at: [3, 0], fixed: true}
    A: [0, 1]
    B: [2.3, 1.9]
    C: {at: [1, 2], drag: 0.1, force: [0, -t]}
    S: {at: [5, 1], mass: 1, slides_on: {shape: line, from: [4, 1], to: [8, 1]}, dry_friction: 0.1, shape: block}
    P: {path: [6, 3 + 0.1*sin(t)]}
    W: {at: [6, 2], mass: 1, velocity: [0.5, 0], radius: 0.1}
    H: [0, -1.7]
    E: {at: [8, 0], fixed: true}
    F: [9, 0]
  rods:
    crank: {ends: [O, A], mass: 1}
    rocker: {ends: [D, B], length: 2, mass: 1}
    cord: {ends: [E, F], mass: 0.2, pieces: 3}
  bodies: {coupler: {points: [A, B, C], length: 2.5, mass: 1, center: [1, 0.2], inertia: 0.5}}
  wheels: {disc: {center: H, radius: 0.3, mass: 1, inertia: hoop, rolls_on: floor}}
  springs: {coil: {ends: [B, S], stiffness: 5, length: 2.5, damping: 0.1}}
  strings: {tether: {through: [P, W], length: 1.2, restitution: 0.5}}
  walls: {floor: {ends: [[-3, -2], [9, -2]], restitution: 0.3, dry_friction: 0.2}}
  motors: {drive: {turns: crank, speed: 30rpm}, push: {turns: disc, torque: -0.2}}
forces: {reactions: false}
video: {size: 320x180, fps: 4}
