# A double pendulum's two normal modes, and a mixture of them that beats.
# Subject: Oscillations
title: Normal modes
system: {type: pendulum, gravity: 9.81, links: [{count: 2}], modes: [{number: 1, amplitude: 8deg}]}
compare:
  layout: grid
  runs:
    - {label: Slow}
    - {label: Fast, set: {system.modes.1.number: 2}}
    - {label: Both, set: {system.modes: [{number: 1, amplitude: 5deg}, {number: 2, amplitude: 5deg}]}}
measures: {T: {period: theta1}}
exposure: false
trails: {length: 0.8}
forces: {key: false}
board:
  - '$$\begin{pmatrix} 2 & 1 \\ 1 & 1 \end{pmatrix} \ddot{\boldsymbol\theta} = -\frac{g}{l} \begin{pmatrix} 2 & 0 \\ 0 & 1 \end{pmatrix} \boldsymbol\theta$$'
  - {name: roots, text: '$$\omega_\pm^2 = (2 \pm \sqrt{2})\,\frac{g}{l}$$'}
plots: [{x: theta1, y: theta2, degrees: true, title: Lower angle against upper}]
timeline:
  - {name: Start, hold: 3, caption: 'For small swings the equations are linear'}
  - {name: Slow mode, until: 5, show: roots, caption: 'In the slow mode the links swing together, every {T[1]:.1f} s'}
  - {name: Fast mode, until: 10, caption: 'In the fast mode they swing against each other, every {T[2]:.1f} s'}
  - {name: Both, until: 18, caption: 'Every other small motion is a sum of the two'}
