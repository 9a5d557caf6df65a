"""`system: formula`: stepping what was derived, and the cost of deriving it."""

import csv
from pathlib import Path

import measure
from cases import DT, FAN_RUNS, FAN_SECONDS, Check, Checks, case
from programs import HERE, Programs

SWEEP = "compare.sweep={{{}: {{from: 120deg, to: 120.1deg, count: {}}}}}"
SECONDS, DEGREES = 20, 40  # a swing that is not chaotic, so that an error means something


def write_pendulum(programs: Programs, links: int, degrees: float) -> Path:
    """From the bobs' positions, as a lecturer would write it."""
    numbers = range(1, links + 1)
    lines = ["parameters:", "  g: 9.81"]
    lines += [f"  {name}{i}: 1" for i in numbers for name in "ml"]
    lines += ["signals:", "  x0: 0", "  y0: 0"]
    for i in numbers:
        lines.append(f"  x{i}: x{i - 1} + l{i}*sin(theta{i})")
        lines.append(f"  y{i}: y{i - 1} - l{i}*cos(theta{i})")
    lines += ["system:", "  type: formula", "  start:"]
    lines += [f"    theta{i}: {degrees}deg" for i in numbers]
    lines.append("  kinetic: " + " + ".join(f"m{i}/2*(x{i}'^2 + y{i}'^2)" for i in numbers))
    lines.append("  potential: " + " + ".join(f"m{i}*g*y{i}" for i in numbers))
    path = programs.folder / f"lagrangian-{links}.yaml"
    path.write_text("\n".join(lines) + "\n")
    return path


def last_angles(path: Path) -> list[float]:
    with path.open(newline="") as file:
        *_, last = csv.DictReader(file)
    return [float(last[f"theta{i}"]) for i in (1, 2, 3)]


@case()
def lagrangian_ensemble(programs: Programs) -> Checks:
    built_in = programs.folder / "built-in.yaml"
    links = "[{angle: 120deg}, {angle: 120deg}]"
    built_in.write_text(f"system: {{type: pendulum, gravity: 9.81, links: {links}}}\n")

    def step(kind: str, scene: Path, path: str) -> measure.Run:
        name = f"Marey, {FAN_RUNS} {kind} pendulums stepped for {FAN_SECONDS} s"
        settings = SWEEP.format(path, FAN_RUNS), f"duration={FAN_SECONDS}", f"integrator.dt={DT}"
        return programs.probe(name, "simulate", scene, *settings)

    ours = step("Lagrangian", write_pendulum(programs, 2, 120), "system.start.theta2")
    theirs = step("built-in", built_in, "system.links.2.angle")
    if abs(ours.figure("mean") - theirs.figure("mean")) > 1e-9:
        raise measure.BenchError(f"the motions differ: {ours.printed} against {theirs.printed}")
    ratio = theirs.figure("seconds") / ours.figure("seconds")
    yield Check(
        "10,000 double pendulums from a Lagrangian: speed against built-in", ratio, "x", 0.5
    )


@case(needs_peers=True)
def sympy(programs: Programs) -> Checks:
    scene = write_pendulum(programs, 3, DEGREES)
    name = f"Marey, triple pendulum from its energies, {SECONDS} s of CSV"
    settings = f"duration={SECONDS}", "integrator.dt=2ms"
    columns = ",".join(f"theta{i}{rate}" for rate in ("", "_dot") for i in (1, 2, 3))
    flags = ["--every", "10ms", "--columns", f"t,{columns}"]
    ours = programs.render(name, scene, "csv", *settings, flags=flags)

    script = programs.python(HERE / "peers/triple_sympy.py")
    script = script.plus("--seconds", str(SECONDS), "--degrees", str(DEGREES))
    out = programs.output("csv")

    def peer(tolerance: float) -> measure.Command:
        return script.plus("--tolerance", str(tolerance), "--out", out)

    measure.run_once(peer(1e-13))
    exact = last_angles(out)

    def error(path: Path | None) -> float:
        assert path
        return max(abs(a - b) for a, b in zip(last_angles(path), exact, strict=True))

    # The peer gets the tightest tolerance that still leaves it the larger error.
    for tolerance in (1e-11, 1e-10, 1e-9, 1e-8, 1e-7, 1e-6):
        measure.run_once(peer(tolerance))
        if error(out) >= error(ours.path):
            break
    theirs = programs.measure(
        f"SymPy and SciPy, triple pendulum, {SECONDS} s", peer(tolerance), out
    )
    what = "Triple pendulum from its energies"
    yield Check(f"{what}: speed against SymPy and SciPy", theirs.run.cpu / ours.run.cpu, "x", 30)
    yield Check(f"{what}: error against theirs", error(ours.path) / error(out), "x", most=1)


@case()
def derivation(programs: Programs) -> Checks:
    command = programs.marey("check", write_pendulum(programs, 10, DEGREES))
    run = programs.measure("Marey, deriving a pendulum of ten links", command).run
    yield Check("Deriving a pendulum of ten links", run.cpu, "s", most=0.5)
    yield Check("Deriving a pendulum of ten links: memory", run.memory, "MB", most=100)
