scenes: [lecture.yaml, {file: data.yaml, name: Measured, set: {duration: 0.5}}]
transition: 0.5
audio: beep.wav
style: {theme: dark}
video: {size: 160x90, fps: 4}
