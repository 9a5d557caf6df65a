# A race of rolling bodies. Only the shape matters, not the mass or the size.
# Subject: Newton
title: A race of rolling bodies
duration: 2.4
parameters: {slope: 15deg, R: 0.25 m, g: 9.81, k: 0.5}
signals: {s: 'hypot(C.x - R*sin(slope), C.y - R*cos(slope))'}
system:
  type: mechanism
  gravity: g
  points: {C: [R*sin(slope), R*cos(slope)]}
  wheels: {body: {center: C, radius: R, mass: 1, inertia: k*R^2, rolls_on: ramp}}
  walls: {ramp: [[-0.4*cos(slope), 0.4*sin(slope)], [5.7*cos(slope), -5.7*sin(slope)]]}
compare:
  runs:
    - {label: Sphere, set: {parameters.k: 2/5}}
    - {label: Disc, set: {parameters.k: 1/2}}
    - {label: Hoop, set: {parameters.k: 1}}
exposure: false
board:
  - '$$a = \frac{g \sin\theta}{1 + I / mR^2}$$'
plots: [{y: s, title: Distance}]
timeline:
  - {name: Setting up, hold: 3, caption: '$I/mR^2$ is 2/5 for a sphere, 1/2 for a disc and 1 for a hoop'}
  - {name: The race, until: 2.4, speed: 0.35, caption: 'The more energy goes into turning, the less is left for speed'}
  - {name: Finish, hold: 3, caption: 'The sphere wins, whatever the masses and the radii'}
