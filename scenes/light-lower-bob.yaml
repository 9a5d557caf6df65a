# The lighter the lower bob, the more the upper link swings as if it were alone.
# Subject: Chaos
title: A light lower bob
duration: 20
system:
  type: pendulum
  links: [{angle: 120deg, count: 2}]
exposure: {halo: 0.15}
compare:
  layout: grid
  runs:
    - {label: '$m_2 = m_1$'}
    - {label: '$m_2 = m_1 / 1000$', set: {system.links.2.mass: 1 g}}
plots:
  - {y: theta1, title: Upper link, degrees: true}
