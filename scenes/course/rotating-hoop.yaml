# A bead on a hoop that spins ever faster: above a critical rate, the bottom is no longer stable.
# Subject: Lagrange
title: A bead on a rotating hoop
subtitle: '$\ddot{\theta} = (\omega^2\cos\theta - g/R)\sin\theta - \gamma\dot{\theta}$'
parameters: {g: 9.81 m/s^2, R: 1 m, gamma: 0.5/s, rise: 0.25 rad/s^2, critical: sqrt(g/R)}
signals:
  phi: rise*t^2/2
  omega: phi'
  x: R*sin(theta)*cos(phi)
  y: R*sin(theta)*sin(phi)
  z: -R*cos(theta)
system:
  type: formula
  start: {theta: 40deg}
  kinetic: (x'^2 + y'^2 + z'^2)/2
  potential: g*z
  forces: {theta: -gamma*R^2*theta'}
points: {bead: [x, y, z]}
shapes:
  - {type: line, ends: [[0, 0, -1.2], [0, 0, 1.2]], dashed: true}
  - {type: curve, x: R*sin(u)*cos(phi), y: R*sin(u)*sin(phi), z: -R*cos(u), to: 2*pi}
camera: {elevation: 15deg}
exposure: false
trails: {length: 1}
readouts: [{value: omega, format: .2f}]
plots:
  - {y: abs(theta), degrees: true, title: Angle from the bottom,
     theory: {value: 'acos(min(1, (critical/(rise*t))^2))', label: Stable rest},
     lines: [{when: omega > critical, label: '$\omega^2 = g/R$'}]}
timeline:
  - {until: 12.5, caption: 'While the hoop turns slowly, friction brings the bead to the bottom'}
  - {until: 19, caption: 'Once $\omega^2 > g/R$ the bottom is unstable, and the bead climbs one side'}
  - {until: 26, caption: 'It settles where $\cos\theta = g/R\omega^2$'}
