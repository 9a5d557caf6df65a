# A ladder slips on a smooth floor, and leaves the wall when its top has dropped by a third.
title: The slipping ladder
duration: 1.6
system:
  type: mechanism
  points: {foot: [0.5, 0], top: [0, 3]}
  rods: {ladder: {ends: [foot, top], mass: 10}}
  walls: {wall: [[0, 3.3], [0, 0]], floor: [[0, 0], [4.2, 0]]}
exposure: false
strobe: 0.1
plots: [{y: [top.fx, foot.fy], title: Push of the wall and the floor, max: 120}]
timeline: [{hold: 1}, {until: 1.6, speed: 0.25}, {hold: 1}]
