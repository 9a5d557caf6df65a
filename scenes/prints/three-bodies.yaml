# Three equal stars, nudged off their figure-eight orbit, so that it slowly turns.
duration: 250
signals:
  ab: hypot(xa - xb, ya - yb)
  bc: hypot(xb - xc, yb - yc)
  ca: hypot(xc - xa, yc - ya)
system:
  type: formula
  start: {xa: 0.97000436, ya: -0.24308753, xb: -0.97000436, yb: 0.24308753, xc: 0, yc: 0,
          xa': 0.46620369, ya': 0.43436573, xb': 0.46620369, yb': 0.43036573,
          xc': -0.93240738, yc': -0.86473146}
  kinetic: (xa'^2 + ya'^2 + xb'^2 + yb'^2 + xc'^2 + yc'^2)/2
  potential: -1/ab - 1/bc - 1/ca
integrator: {dt: 2 ms}
points: {a: [xa, ya], b: [xb, yb], c: [xc, yc]}
exposure:
  tone: film
  sigma: 0.25
  grain: 0.1
  lamps: all
  color_by: {signal: t, map: ['#ff4a1f', '#ffc04a', '#27d3c0', '#2a6cff']}
style: {background: black, hide: [linkage, text]}
still: {size: 50x50 cm}
