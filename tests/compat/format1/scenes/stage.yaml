extends: base.yaml
title: 'The angle $\theta_1$ is {theta1:.2f}'
subtitle: 'It costs \$5, {{or so}}'
system:
  type: pendulum
  links: [{position: [0.6, -0.8]}, {position: [1.2, -0.4], mass: 2}]
integrator: {method: gauss4, dt: 10ms}
exposure:
  sigma: 3
  reach: 3
  luminosity: 40
  color: "#ff8f39"
  halo: 0.2
  fade: 2
  from: 0.1
  to: 0.9
  lamps: [{point: tip, color: cyan}, {point: 1}]
camera: {center: [0, -0.5], width: 5, height: 4}
forces: {tension: 60, compression: 10, key: false}
arrows:
  - {type: velocity, point: tip, label: $v$, scale: 0.2, color: green}
  - {type: acceleration}
  - {type: weight}
  - {type: constraint}
trails: [{point: tip, length: 0.5, color: "#f83"}]
labels:
  - {text: '{omega2:.1f} rad/s', point: tip, from: 0.2, to: 0.8, color: white}
  - {text: Pivot, at: [0, 0.3]}
angles: true
scale_bar: 50 cm
inset: {zoom: 4, point: tip}
strobe: {every: 0.2, from: 0.1, to: 0.9, opacity: 0.4}
style:
  theme: light
  background: "#fffff8"
  font: sans-serif
  colors: {text: black, secondary: gray, grid: silver, bob: navy, tension: red, zero: gray,
           compression: blue, ink: brown, series: [red, teal]}
  sizes: {title: 50, subtitle: 30, caption: 40, readout: 34, label: 28, plot_title: 28, tick: 26,
          link: 8, bob: 30, curve: 3}
still: {size: 20x10 mm, depth: 16, dpi: 254, transparent: true, recipe: false}
