# How the links are damped hardly changes how a chain slides off, or the energy that it loses.
# Subject: Newton
title: The damping hardly matters
system: {type: chain, count: 20, gravity: 1}   # unit links and masses, as in Vrbik's article
compare:
  runs:   # all leave between 18.60 and 18.68 s
    - {label: Damping 0.3, set: {system.impact.damping: 0.3}}
    - {label: Damping 15, set: {system.impact.damping: 15}}
    - {label: Inelastic}
exposure: false
plots:
  - {y: -work, title: Energy lost in impacts, unit: J}
