extends: [base.yaml]
system:
  type: pendulum
  links: [{count: 3}]
  modes: [{number: 1, amplitude: 10deg}, {number: 3, amplitude: 2deg}]
integrator: {dt: auto, tolerance: 1e-9, window: 1}
exposure:
  color_by: {signal: kinetic, map: viridis, from: 0, to: 1}
inset: {center: [0, -3]}
style: {hide: [text, plots]}
video: {quality: small, codec: h264, blur: 0.5, transparent: false, recipe: false}
still: {sheet: 4}
