# A thousand double pendulums, released within a tenth of a degree, fan out into chaos.
# Subject: Chaos
title: A thousand pendulums
subtitle: Released within a tenth of a degree of one another
duration: 20
system:
  type: pendulum
  links: [{angle: 120deg, count: 2}]
exposure: false
compare:
  sweep:                            # 10000 works too
    system.links.2.angle: {from: 120deg, to: 120.1deg, count: 1000}
