# An upright short: a hundred double pendulums start as one white line, and split into a spectrum.
title: One start, a hundred futures
subtitle: They begin within 0.01° of each other
duration: 11
system: {type: pendulum, links: [{angle: 135deg}, {angle: 135deg}]}
compare:
  sweep: {system.links.2.angle: {from: 135deg, to: 135.01deg, count: 100}}
  map: rainbow
  fan: {blend: add, width: 4, opacity: 0.45}
  legend: false
exposure: {tone: film, sigma: 0.8, fade: 0.5, stops: 3}
plots: [{y: theta2, title: Angle of the lower link, degrees: true}]
readouts: []
style: {background: black}
video: {size: 1080x1920}
