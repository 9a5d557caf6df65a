# An acrobot that starts off balance rights itself with its elbow alone.
# Subject: Acrobot
title: Balancing an acrobot
duration: 6
system:
  type: acrobot
  gravity: 9.81
  links:
    - {angle: 177deg}   # 3 degrees from upright
    - {angle: 0}
  control: {type: lqr}   # `marey check` prints the gain
exposure: false
plots:
  - {y: [theta1 - pi, theta2], title: Angles from upright, unit: rad}
  - {y: torque}
