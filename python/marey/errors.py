"""Marey's messages, as exceptions and warnings. The text is what the program would print."""


class MareyError(Exception):
    """Marey could not do what was asked: the disk is full, or a run blew up."""


class BadInput(MareyError, ValueError):
    """The scene or an argument is at fault. The message has the place, the cause and a fix."""


class MareyWarning(UserWarning):
    """The work was done, but may not be what was meant."""
