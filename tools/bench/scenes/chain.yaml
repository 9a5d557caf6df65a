# A chain in its natural units. Its run ends a little after the last link has left the table.
system: {type: chain, count: 20, length: 1, mass: 1, gravity: 1}
