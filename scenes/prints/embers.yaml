# Five minutes of a double pendulum on film: red where it is slow, and gold where it is fast.
duration: 300
system: {type: pendulum, links: [{angle: 115deg}, {length: 0.85, mass: 0.7, angle: 130deg}]}
integrator: {dt: 1 ms}
exposure:
  tone: film
  sigma: 0.28
  grain: 0.12
  color_by: {signal: speed, map: ['#ff1e3c', '#ff3d14', '#ff7a14', '#ffb52e']}
style: {background: black, hide: [linkage, text]}
still: {size: 50x50 cm}
