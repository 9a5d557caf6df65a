# Theo Jansen's walking leg: one crank, ten bars, and a foot that draws its stride in light.
title: Jansen's leg
duration: 9
system:
  type: mechanism
  points:
    axle: {at: [0, 0], fixed: true}
    hip: {at: [-0.38, -0.078], fixed: true}
    pin: [0.15, 0]
    top: [-0.24, 0.313]
    low: [-0.27, -0.455]
    back: [-0.748, 0.081]
    knee: [-0.592, -0.281]
    foot: {at: [-0.432, -0.918], mass: 0.5}
  rods:
    crank: {ends: [axle, pin], length: 15 cm}
    b: {ends: [hip, top], length: 41.5 cm}
    c: {ends: [hip, low], length: 39.3 cm}
    d: {ends: [hip, back], length: 40.1 cm}
    e: {ends: [top, back], length: 55.8 cm}
    f: {ends: [back, knee], length: 39.4 cm}
    g: {ends: [low, knee], length: 36.7 cm}
    h: {ends: [knee, foot], length: 65.7 cm}
    i: {ends: [low, foot], length: 49 cm}
    j: {ends: [pin, top], length: 50 cm}
    k: {ends: [pin, low], length: 61.9 cm}
  motors: {drive: {turns: crank, speed: 20rpm}}
forces: {reactions: false}
exposure: {halo: 0.2}
