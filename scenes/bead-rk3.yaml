# A bead kept on a circular wire by a computed force and a spring, stepped with RK3.
# It loses a little energy, so it never passes the top.
# Subject: Integrators
title: Bead on a wire
duration: 30
system:
  type: bead
  gravity: 9.8
  friction: 0.0001
  angle: 174deg
  constraint: spring
integrator: {method: rk3, dt: 5ms}
exposure: {fade: 1.5, sigma: 5}
plots:
  - normal
  - {y: 1e6*offset, title: Distance from the wire, unit: µm}
