# A ball needs a drop of 2.5 radii to stay on a loop. From lower, it leaves the track.
# Subject: Newton
title: Loop the loop
duration: 2.6
parameters: {h: 2.6}
signals: {N: 'hypot(ball.fx, ball.fy)'}
system:
  type: mechanism
  gravity: 9.81
  points: {ball: {at: [-sqrt(h/0.4), h], mass: 1}}
  walls:
    track: # a ramp until u = 0, a circle of 1 m until 2 pi, and another ramp
      wire:
        shape: formula
        x: u - min(max(u, 0), 2*pi) + sin(min(max(u, 0), 2*pi))
        y: 0.4*(u - min(max(u, 0), 2*pi))^2 + 1 - cos(min(max(u, 0), 2*pi))
        from: -2.7
        to: 2*pi + 2.7
compare:
  runs: [{label: '$h = 2.6\,R$'}, {label: '$h = 2\,R$', set: {parameters.h: 2}}]
exposure: false
trails: {length: 1}
board:
  - '$$N = \frac{m v^2}{R} + m g \cos\theta$$'
  - '$$N_\mathrm{top} = m g \left(\frac{2h}{R} - 5\right)$$'
plots: [{y: N, title: Push of the track}]
timeline:
  - {name: Setting up, hold: 3, caption: 'A track can push, but it cannot pull'}
  - {name: The loop, until: 2.6, speed: 0.3, caption: 'From below $2.5\,R$, the push falls to zero before the top'}
  - {name: Result, hold: 3, caption: 'From $2R$, the ball leaves the track at a height of $5R/3$'}
