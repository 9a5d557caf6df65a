system: {type: data, file: track.csv, columns: {height: y + 1}}
plots: [{y: {value: x, dots: true}}]
video: {size: 320x180, fps: 4}
