# An A1 poster: five minutes of the double pendulum, coloured by the speed of its lamp.
# Subject: Prints
duration: 5 min
system:
  type: pendulum
  gravity: 9.81
  links: [{angle: 90deg}, {length: 0.9, mass: 0.9, angle: 90deg}]
exposure: {sigma: 0.8, halo: 0.3, color_by: speed}
style: {hide: [linkage, text]}
still: {size: A1, dpi: 300}
