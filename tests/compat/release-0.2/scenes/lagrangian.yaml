label: A run
duration: 1
parameters: {m: 1 kg, k: 40, l: 1 m, g: 9.81, θ0: 20deg}
signals: {x: r*sin(theta), y: -r*cos(theta)}
system:
  type: formula
  start: {r: 1.4*l, theta: θ0, theta': 0}
  kinetic: m/2*(x'^2 + y'^2)
  potential: k/2*(r - l)^2 + m*g*y
  forces: {theta: -0.01*theta'}
integrator: {method: gauss4, dt: 5ms, warn: false}
points: {mid: {at: [x/2, y/2], show: false}, bob: [x, y]}
measures: {a: {max: r, from: 0.1, to: 0.9}, b: {min: r}, c: {mean: r}, d: {rms: x}, f: {final: x}, h: {first: r < 1.2}, n: {count: r < 1.2}, T: {period: r}, lambda: lyapunov}
subtitle: '$r_{\max} = {a:.2f}$ in {label}'
shapes:
  - {type: spring, ends: [[0, 0], bob], tension: k*(r - l), label: $k$, name: coil}
  - {type: rod, ends: [[0, 0], mid], color: steelblue}
  - {type: line, ends: [[0, 0], [0, -1]], dashed: true}
  - {type: arrow, ends: [mid, [1, 0]]}
  - {type: wall, ends: [[1, 0], [-1, 0]]}
  - {type: circle, center: mid, radius: 0.1, angle: t}
  - {type: block, center: [1, -1], size: [0.2, 0.1], angle: theta}
  - {type: curve, x: u, y: -1.6 + 0.1*sin(9*u - t), from: -1, to: 1}
  - {type: image, file: logo.png, corner: bottom-right}
arrows: [{point: bob, vector: [0, -m*g], label: $mg$, name: weight}]
video: {size: 320x180, fps: 4}
