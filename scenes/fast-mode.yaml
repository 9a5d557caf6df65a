# The double pendulum's fast normal mode, in which the links swing against each other.
# Subject: Oscillations
title: The fast mode
subtitle: '$\theta_2 = -\sqrt{2}\,\theta_1$, with a period of 1.1 s'
duration: 8
system:
  type: pendulum
  modes: {number: 2, amplitude: 10deg}   # `marey check` lists the periods
exposure: false
angles: true
plots:
  - {y: [theta1, theta2], degrees: true}
