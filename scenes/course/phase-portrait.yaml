# The pendulum's phase portrait with its flow: swings, whirls, and the separatrix between them.
# Subject: Chaos
title: A phase portrait
subtitle: '$\ddot{\theta} = -(g/l)\sin\theta$'
parameters: {g: 9.81 m/s^2, l: 1 m, push: 1}
system:
  type: formula
  # A push of 1 is just enough to reach the top.
  start: {theta: 0deg, theta': push*2*sqrt(g/l)}
  kinetic: l^2/2*theta'^2
  potential: -g*l*cos(theta)
compare:
  sweep: {parameters.push: [0.25, 0.5, 0.75, 0.98, 1.05, 1.3]}
points: {bob: [l*sin(theta), -l*cos(theta)]}
shapes: [{type: rod, ends: [[0, 0], bob]}]
exposure: false
plots:
  - x: theta
    y: "theta'"
    field: true
    degrees: true
    min: -9
    max: 9
    theory:
      - {value: 2*sqrt(g/l)*cos(theta/2), label: Separatrix}
      - {value: -2*sqrt(g/l)*cos(theta/2)}
timeline:
  - {hold: 3, caption: 'Each point is a state of the pendulum, and the arrows show where it goes next'}
  - {until: 3, speed: 0.6, caption: 'Inside the separatrix the curves close: the pendulum swings to and fro'}
  - {until: 6, speed: 0.6, caption: 'Outside it they run on: the pendulum goes over the top'}
