# Released from nearly upright, the lower link goes over the top again and again.
# Subject: Chaos
title: Over the top
subtitle: 'From rest at $\theta_1 = \theta_2 = 170°$'
duration: 60
system:
  type: pendulum
  links: [{angle: 170deg, count: 2}]
exposure: {halo: 0.15}
plots:
  - {y: 'theta2 / (2 * pi)', title: Turns of the lower link}
