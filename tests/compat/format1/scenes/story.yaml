system: {type: pendulum, links: [{angle: 90deg, count: 2}]}
integrator: {method: midpoint, dt: 2ms}
plots:
  - y:
      - {value: kinetic, label: $T$, color: orange, dashed: true}
      - potential
    title: Energy
    unit: J
    min: -30
    max: 30
    x_title: Time
    window: 0.8
    lines:
      - {y: 0, label: Level, color: gray}
      - {x: 0.5}
      - {when: kinetic > 5}
  - y: kinetic
    scale: log
    x_scale: log
    x_min: 0.01
    x_max: 1
    theory: [{value: 96*t^2, label: Free fall, color: teal}]
  - {x: theta2, y: omega2, degrees: true, wrap: true, section: theta1 - 1, crossing: falling}
  - {type: bars, y: [kinetic, potential]}
readouts: [t, {value: 'hypot(x2, y2)', label: Reach, format: .2f, unit: m}]
captions:
  - {from: 0.25, to: 0.75, text: 'The energy is {energy:.1e}'}
timeline:
  - {title: A story, subtitle: In three parts, hold: 1}
  - {hold: 0.5, caption: Released from rest, name: Release}
  - {until: 1}
  - {from: 0.5, until: 1, speed: 0.25, name: Slow replay}
video: {size: 192x108, fps: 4, quality: draft}
