# A pendulum's period grows with its amplitude, without limit as that nears the top.
# Subject: Oscillations
title: Wider swings take longer
parameters: {theta0: 10deg, l: 1 m, g: 9.81 m/s^2, T0: 2*pi*sqrt(l/g)}
system: {type: pendulum, gravity: g, links: [{length: l, angle: theta0}]}
compare: {sweep: {parameters.theta0: {from: 10deg, to: 170deg, count: 17}}}
measures: {T: {period: theta1}}
exposure: false
board:
  - '$$T = 4\sqrt{\frac{l}{g}} \int_0^{\pi/2} \frac{d\phi}{\sqrt{1 - \sin^2\frac{\theta_0}{2}\,\sin^2\phi}}$$'
plots:
  - name: periods
    x: theta0
    y: T
    degrees: true
    min: 0
    theory:
      - {value: T0, label: small swings}
      - {value: T0*(1 + theta0^2/16), label: '$T_0\,(1 + \theta_0^2/16)$', color: "#d9730d"}
timeline:
  - {name: Release, hold: 2, caption: 'Seventeen equal pendulums, from 10° to 170°'}
  - {name: Swinging, until: 5, caption: 'They fall out of step at once'}
  - {name: Periods, until: 14, show: periods, caption: 'At 90° the period is 18% longer, and at 170° it is 2.4 times as long'}
