# A minute of chaos, drawn by the light of a lamp on the lower bob.
# Subject: Chaos
title: Double pendulum
duration: 60
system:
  type: pendulum
  gravity: 9.81
  links:
    - {length: 1.0, mass: 1.0, angle: 90deg}
    - {length: 0.9, mass: 0.9, angle: 90deg}
exposure: {halo: 0.15}
