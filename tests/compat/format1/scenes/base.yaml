# Extended by most of the others.
marey: 1
duration: 1
video: {size: 192x108, fps: 4}
