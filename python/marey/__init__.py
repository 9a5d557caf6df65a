"""Marey from Python: load a scene, change it, render it and read its numbers.

import marey
scene = marey.Scene("pendulum.yaml").set("system.links.1.angle", "120deg")
scene.render("pendulum.mp4")
theta = scene.read("theta1", [0, 0.5, 1])
"""

from marey.errors import BadInput, MareyError, MareyWarning
from marey.library import version
from marey.media import Media
from marey.scene import Scene

__all__ = ["BadInput", "MareyError", "MareyWarning", "Media", "Scene", "version"]
