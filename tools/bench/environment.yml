# The programs that Marey is measured against.
name: marey-peers
channels: [conda-forge]
dependencies:
  - python=3.12
  - ffmpeg
  - manim>=0.22
  - matplotlib-base
  - mujoco-python
  - numba
  - numpy
  - pillow
  - scipy
  - sympy
