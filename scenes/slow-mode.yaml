# The double pendulum's slow normal mode, in which both links swing the same way.
# Subject: Oscillations
title: The slow mode
subtitle: '$\theta_2 = +\sqrt{2}\,\theta_1$, with a period of 2.6 s'
duration: 12
system:
  type: pendulum                  # two links of 1 m and 1 kg, unless `links` says otherwise
  modes: {number: 1, amplitude: 15deg}
exposure: false
angles: true
plots:
  - {y: [theta1, theta2], degrees: true}
