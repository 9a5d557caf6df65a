# A heavy spinning top, let go at a tilt: it precesses about the vertical, and nods as it goes.
# Subject: Lagrange
title: A spinning top
subtitle: '$L = \tfrac{1}{2}I_1(\dot{\theta}^2 + \dot{\phi}^2\sin^2\theta) + \tfrac{1}{2}I_3(\dot{\psi} + \dot{\phi}\cos\theta)^2 - Mgl\cos\theta$'
parameters: {I1: 0.08, I3: 0.04, Mgl: 0.4, spin: 20 rad/s, R: 0.35}
signals: {x: sin(theta)*cos(phi), y: sin(theta)*sin(phi), z: cos(theta)}
system:
  type: formula
  start: {theta: 50deg, phi: 0deg, psi: 0deg, psi': spin}
  kinetic: I1/2*(theta'^2 + phi'^2*sin(theta)^2) + I3/2*(psi' + phi'*cos(theta))^2
  potential: Mgl*cos(theta)
points:
  hub: {at: [0.6*x, 0.6*y, 0.6*z], show: false}
  head: [x, y, z]
shapes:
  - {type: curve, x: 0.9*cos(u), y: 0.9*sin(u), z: 0, to: 2*pi, dashed: true}
  - {type: line, ends: [[0, 0, 0], [0, 0, 1.05]], dashed: true}
  - {type: rod, ends: [[0, 0, 0], head]}
  - type: curve # the rim, with a gap that shows its spin
    x: hub.x + R*(cos(u)*cos(theta)*cos(phi) - sin(u)*sin(phi))
    y: hub.y + R*(cos(u)*cos(theta)*sin(phi) + sin(u)*cos(phi))
    z: hub.z - R*cos(u)*sin(theta)
    from: psi
    to: psi + 1.9*pi
camera: {azimuth: 30deg, elevation: 25deg}
exposure: false
trails: {length: all}
plots:
  - {y: theta, degrees: true, title: Tilt}
  - {y: phi, degrees: true, title: Precession, theory: {value: Mgl/(I3*spin)*t, label: '$Mgl\,t/I_3\omega$'}}
timeline:
  - {until: 3, speed: 0.7, caption: 'Let go at a tilt, the top starts to fall, and is turned aside'}
  - {until: 7.5, caption: 'Its axis nods between two tilts: this is nutation'}
  - {until: 12, caption: 'On average it goes round at nearly $Mgl/I_3\omega$: this is precession'}
