duration: 2
system:
  type: formula
  start: {y: 2, x: 0, x': 1, bounces: 0}
  equations: ["x'' = 0", "y'' = -9.81"]
  events: [{when: y < 0, set: {y': -0.8*y', bounces: bounces + 1}}, {when: x > 1.8, stop: true}]
points: {ball: [x, x^2, y]}
camera: {azimuth: 30deg, elevation: 20deg}
trails: [{length: all, width: 2, name: path}]
exposure: {tone: film, stops: 0.5, grain: 0.2, color_by: {signal: y, map: viridis reversed, key: false}}
still: {size: 6x4 cm, dpi: 100, margin: 3 mm, bleed: 1 mm}
video: {size: 320x180, fps: 4}
