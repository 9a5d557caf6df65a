# A lecture from five of the course's scenes: marey render scenes/course/sample-lecture.yml
# It needs the files beside it, so `marey new`, which lists *.yaml, leaves it out.
scenes:
  - {file: spring.yaml, name: The simplest oscillator}
  - {file: period-and-amplitude.yaml, name: A pendulum is not quite one}
  - {file: phase-portrait.yaml, name: All its motions at once}
  - {file: normal-modes.yaml, name: 'Two links, gently'}
  - {file: double-pendulum.yaml, name: 'Two links, in earnest'}
transition: 0.5
