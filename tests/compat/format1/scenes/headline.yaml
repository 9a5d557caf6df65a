# A minute of chaos, which would magnify any change in the last bit.
title: Double pendulum
duration: 60
system:
  type: pendulum
  gravity: 9.81
  links:
    - {length: 1.0, mass: 1.0, angle: 90deg}
    - {length: 0.9, mass: 0.9, angle: 90deg}
exposure: false
video: {size: 192x108, fps: 0.1}
