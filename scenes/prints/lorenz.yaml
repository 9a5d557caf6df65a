# The Lorenz attractor, drawn by a lamp that turns from gold to blue as it speeds up.
duration: 400
parameters: {sigma: 10, rho: 28, beta: 8/3}
system:
  type: formula
  start: {x: -8, y: -8, z: 25}
  equations: ["x' = sigma*(y - x)", "y' = x*(rho - z) - y", "z' = x*y - beta*z"]
integrator: {dt: 1 ms}
points: {lamp: [x, y, z]}
camera: {azimuth: 20deg, elevation: 5deg}
exposure:
  tone: film
  sigma: 0.22
  from: 2
  grain: 0.1
  color_by:
    signal: sqrt(x'^2 + y'^2 + z'^2)
    map: ['#ffb347', '#ff5a8a', '#3d8bff', '#5fe3ff']
style: {background: black, hide: [linkage, text]}
still: {size: 50x50 cm}
