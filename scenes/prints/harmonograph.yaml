# A harmonograph in ink: two pendulums, a hair off a fifth, running down.
duration: 520
parameters: {w: 2, detune: 1.004, tau: 300}
signals: {size: exp(-t/tau)}
system: none
points:
  pen:
    - size*(cos(w*t) + 0.95*cos(1.5*detune*w*t + 0.6))
    - size*(sin(w*t) - 0.95*sin(1.5*detune*w*t + 0.6))
exposure: {sigma: 0.3, stops: 1.5, color_by: {signal: t, map: ['#12305c', '#0c6b78', '#b4371f']}}
style: {theme: light, background: '#f7f2e7', hide: [linkage, text]}
still: {size: 40x40 cm}
