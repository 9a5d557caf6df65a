# A lecture clip with two plots, readouts and captions. peers/lecture_matplotlib.py draws the same.
title: Forces in a double pendulum
subtitle: Released from the horizontal
duration: 60
system:
  type: pendulum
  gravity: 9.81
  links:
    - {length: 1.0, mass: 1.0, angle: 90deg}
    - {length: 0.9, mass: 0.9, angle: 90deg}
plots:
  - {y: [tension1, tension2], title: Link force}
  - {y: [kinetic, potential, energy], title: Energy}
readouts: [t, kinetic]
captions:
  - {to: 5, text: 'The upper link pulls with {tension1:.0f} N'}
  - {from: 5, text: 'The sum $E = K + U$ stays the same'}
