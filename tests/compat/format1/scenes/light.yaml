# Only the exposure, whose pixels follow from its formula.
extends: base.yaml
system: {type: pendulum, links: [{angle: 100deg, count: 2}]}
exposure: {sigma: 20, luminosity: 12}
camera: {center: [0, -0.5], height: 4}
style: {background: black, hide: [linkage, text, plots]}
