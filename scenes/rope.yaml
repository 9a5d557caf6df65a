# A rope of 200 links falls from the level, and its tip cracks like a whip.
# Subject: Newton
title: A rope of 200 links
duration: 8
system:
  type: pendulum
  links:                            # a little friction in the joints keeps the rope from crinkling
    - {length: 1 cm, mass: 5 g, angle: 90deg, damping: 0.0002, count: 200}
integrator: {dt: 0.1 ms}            # ripples cross a link in about a millisecond
exposure: {halo: 0.15}
