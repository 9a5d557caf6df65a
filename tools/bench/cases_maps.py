"""Heatmaps, and the cost of film tone."""

from cases import CLIP, HEADLINE, OPENING, Check, Checks, case, short_clip, tenfold
from programs import HERE, Programs, Result

FLIP = HERE / "scenes/flip.yaml"
SIDE = 600  # of the map that numba makes too


def flip_map(programs: Programs, size: str) -> Result:
    return programs.render(f"Marey, flip-time map, {size}", FLIP, "png", f"still.size={size}")


@case()
def heatmap(programs: Programs) -> Checks:
    full = flip_map(programs, "1920x1080")
    yield Check("Flip-time map at 1080p: memory", full.run.memory, "MB", most=200)
    yield tenfold("cells of a heatmap (0.2 to 2 million)", flip_map(programs, "608x342"), full)


@case(needs_peers=True)
def heatmap_numba(programs: Programs) -> Checks:
    command = programs.python(HERE / "peers/flip_numba.py").plus("--side", str(SIDE))
    theirs = programs.measure(f"numba, flip-time map, {SIDE}x{SIDE}", command).run
    ratio = theirs.figure("seconds") / flip_map(programs, f"{SIDE}x{SIDE}").run.wall
    yield Check("Flip-time map: speed against numba", ratio, "x", 5)


@case()
def film_tone(programs: Programs) -> Checks:
    name = f"Marey, headline, {CLIP} s, film tone"
    film = programs.render(name, HEADLINE, "mp4", OPENING, "exposure.tone=film")
    ratio = film.run.cpu / short_clip(programs).run.cpu
    yield Check("Headline clip: CPU time with film tone against without", ratio, "x", most=1.5)
