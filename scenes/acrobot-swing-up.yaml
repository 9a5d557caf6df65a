# From hanging at rest, an acrobot pumps itself up to the top and balances there.
# Subject: Acrobot
title: Acrobot swing-up
duration: 20
system:
  type: acrobot
  gravity: 9.81
  control: {type: swing-up, limit: 10}   # catches the balance after 13 s
  goal: 1                                # Sutton's task: raise the tip above this line
plots:
  - {y: energy, lines: [{y: 19.62, label: upright}]}
  - {y: torque}
