system: none
macros: {\T: '\textcolor{series1}{T}'}
points: {p: [cos(t), sin(t)]}
board: [{name: law, text: '$$\begin{pmatrix} \T \\ V \end{pmatrix}$$', color: white}]
plots: [{name: wave, y: p.x}]
readouts: [{value: t, name: clock}]
labels: [{text: P, name: tag}]
timeline:
  - {name: Setting up, hold: audio, audio: beep.wav, show: law}
  - {name: Motion, until: 1, show: [wave, tag], hide: [law, clock], camera: {center: [0, 0], width: 3}}
style: {stage: 0.5, language: en, sizes: {board: 40}}
video: {size: 320x180, fps: 4, loop: 0.25, target: youtube}
