# A contact sheet: twelve instants of the double pendulum's exposure, on one page.
# Subject: Prints
title: A double pendulum draws itself
duration: 44
system:
  type: pendulum
  gravity: 9.81
  links: [{angle: 90deg}, {length: 0.9, mass: 0.9, angle: 90deg}]
style: {theme: light}
exposure: {sigma: 1}
still: {size: A4, dpi: 300, sheet: 12}
