"""Jumps back in time, which start from a checkpoint."""

from cases import HEADLINE, Checks, case, tenfold_cpu
from programs import Programs, Result


def replays(programs: Programs, count: int) -> Result:
    """The last half second, as many times as the scene has seconds. Frames are few and small, so
    that the cost is that of getting to them."""
    again = f", {{from: {count - 0.5}, until: {count}}}" * count
    settings = [f"duration={count}", f"timeline=[{{until: {count}, speed: 10}}{again}]"]
    settings += ["video.size=320x180", "video.fps=4"]
    return programs.render(f"Marey, {count} replays of {count} s", HEADLINE, "mp4", *settings)


@case()
def replay(programs: Programs) -> Checks:
    small, large = replays(programs, 100), replays(programs, 1000)
    yield tenfold_cpu("the replays and the duration", small, large)
