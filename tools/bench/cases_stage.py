"""The survey of runs whose steps differ, and whole trails."""

from cases import HEADLINE, Checks, case, tenfold_cpu
from programs import Programs, Result


def step_sweep(programs: Programs, runs: int) -> Result:
    sweep = f"compare.sweep={{integrator.dt: {{from: 0.0005, to: 0.001, count: {runs}}}}}"
    settings = [sweep, "duration=20", "still.size=320x180"]
    return programs.render(f"Marey, still of {runs} different steps", HEADLINE, "png", *settings)


@case()
def steps(programs: Programs) -> Checks:
    few, many = step_sweep(programs, 6), step_sweep(programs, 60)
    yield tenfold_cpu("the runs, each with its own step", few, many)


def plot(programs: Programs, seconds: int) -> Result:
    settings = ["trails=[{length: all}]", "exposure=false", "still.size=A3", f"duration={seconds}"]
    return programs.render(f"Marey, whole trail of {seconds} s", HEADLINE, "svg", *settings)


@case()
def plotter(programs: Programs) -> Checks:
    short, long = plot(programs, 60), plot(programs, 600)
    yield tenfold_cpu("a whole trail", short, long)
