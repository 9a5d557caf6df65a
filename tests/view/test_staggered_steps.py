"""Runs whose steps differ are exposed in fewer moves of the clock, and lose no light by it."""

import unittest

from media import image
from program import SYSTEM, ProgramTest

SCENE = f"""{SYSTEM}\
duration: 2
camera: {{center: [0, 0], width: 8}}
exposure: {{luminosity: 60, halo: 0.2}}
style: {{hide: [text, linkage]}}
still: {{size: 320x180}}
compare:
  runs:
    - set: {{integrator.dt: 7ms}}
    - set: {{integrator.dt: 11ms, system.links.1.angle: 60deg}}
    - set: {{integrator.dt: 29ms, system.links.1.angle: 30deg}}
"""
# A system with events makes the clock stop at the end of every run's every step.
UNSEEN = "    - {show: false, set: {system: {type: bead, wire: {shape: line, to: [1, -1]}}}}\n"


class StaggeredSteps(ProgramTest):
    def test_the_light_is_that_of_stopping_at_every_step(self):
        self.write("quick.yaml", SCENE)
        self.write("thorough.yaml", SCENE + UNSEEN)
        quick = image(self.render("a.png", scene="quick.yaml"))
        self.assertGreater(quick.colours(), 100)
        self.assertEqual(quick, image(self.render("b.png", scene="thorough.yaml")))


if __name__ == "__main__":
    unittest.main()
