# A cart on two wheels, tied to a spring, trades energy with the pendulum that it carries.
title: Cart, pendulum and spring
duration: 15
system:
  type: mechanism
  points:
    anchor: {at: [-0.2, 0.2], fixed: true}
    rear: [1.6, 0.2]
    front: [2.6, 0.2]
    mast: [2.1, 1.3]
    bob: {at: [2.8, 1.3], mass: 1}
  bodies: {frame: {points: [rear, front, mast], mass: 2}}
  wheels:
    back: {center: rear, radius: 0.2, rolls_on: road}
    fore: {center: front, radius: 0.2, rolls_on: road}
  rods: {arm: [mast, bob]}
  springs: {tie: {ends: [anchor, rear], length: 1.2, stiffness: 30}}
  walls: {road: [[-0.5, 0], [3.5, 0]]}
exposure: {halo: 0.15, fade: 5}
