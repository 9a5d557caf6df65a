"""`system: mechanism`: against MuJoCo, and at size."""

import csv
import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import measure
from cases import TENFOLD, Check, Checks, case
from programs import HERE, ROOT, Programs

FOUR_BAR, SECONDS = ROOT / "scenes/mechanisms/double-four-bar.yaml", 10
Parts = dict[str, Any]

# Jansen's leg, with its crank pin at [0.15, 0]: each joint, and its distances from two others.
HIP = (-0.38, -0.078)
LEG = [
    ("top", "hip", 0.415, "pin", 0.5, 1),
    ("low", "hip", 0.393, "pin", 0.619, -1),
    ("back", "hip", 0.401, "top", 0.558, 1),
    ("knee", "back", 0.394, "low", 0.367, -1),
    ("foot", "knee", 0.657, "low", 0.49, -1),
]


def rope(pieces: int) -> Parts:
    """Let go straight, at 45 degrees. Each piece is 1 cm long."""
    reach = pieces / 100 / math.sqrt(2)
    return {
        "points": {"O": {"at": [0, 0], "fixed": True}, "E": [reach, -reach]},
        "rods": {"rope": {"ends": ["O", "E"], "mass": 1, "pieces": pieces}},
    }


def truss(bars: int) -> Parts:
    """A Warren truss that swings from one end."""
    count = bars // 2 + 2
    points: Parts = {f"P{i}": [i / 2, i % 2 * 0.85] for i in range(count)}
    points["P0"] = {"at": [0, 0], "fixed": True}
    pairs = [(i, i + step) for i in range(count) for step in (1, 2) if i + step < count]
    rods = {f"r{a}_{b}": {"ends": [f"P{a}", f"P{b}"], "mass": 1} for a, b in pairs}
    return {"points": points, "rods": rods}


def meet(a: complex, from_a: float, b: complex, from_b: float, side: int) -> complex:
    gap = abs(b - a)
    along = (from_a**2 - from_b**2 + gap**2) / (2 * gap)
    return a + (b - a) / gap * complex(along, side * math.sqrt(from_a**2 - along**2))


def walker(legs: int) -> Parts:
    """Legs that face left and right in pairs, on one crankshaft."""
    points: Parts = {"axle": {"at": [0, 0], "fixed": True}}
    rods: Parts = {}
    pins = [f"pin{pair}" for pair in range(legs // 2)]
    for leg in range(legs):
        turn, facing = 2 * math.pi * (leg // 2) / len(pins), 1 - leg % 2 * 2
        at = {"hip": complex(*HIP), "pin": 0.15 * complex(facing * math.cos(turn), math.sin(turn))}
        for joint, a, from_a, b, from_b, side in LEG:
            at[joint] = meet(at[a], from_a, at[b], from_b, side)
        names = {joint: pins[leg // 2] if joint == "pin" else f"{joint}{leg}" for joint in at}
        for joint, place in at.items():
            points[names[joint]] = {
                "at": [facing * place.real, place.imag],
                "fixed": joint == "hip",
            }
        for joint, a, _, b, _, _ in LEG:
            for other in (a, b):
                rods[f"{other}_{joint}{leg}"] = {"ends": [names[other], names[joint]], "mass": 0.1}
    return {
        "points": points,
        "rods": rods,
        "bodies": {"shaft": ["axle", *pins]},
        "motors": {"drive": {"turns": "shaft", "speed": "30rpm"}},
    }


def simulate(
    programs: Programs, make: Callable[[int], Parts], size: int, seconds: float
) -> measure.Run:
    scene: Path = programs.folder / f"{make.__name__}-{size}.yaml"
    scene.write_text(json.dumps({"system": {"type": "mechanism", **make(size)}}))
    name = f"Marey, {make.__name__} of {size}, stepped for {seconds} s"
    return programs.probe(name, "simulate", scene, f"duration={seconds}")


@case(needs_peers=True)
def mujoco(programs: Programs) -> Checks:
    ours = programs.probe(f"Marey, double four-bar stepped for {SECONDS} s", "simulate", FOUR_BAR)
    flags = ["--every", "step", "--columns", "energy"]
    table = programs.render("Marey, double four-bar's energy", FOUR_BAR, "csv", flags=flags).path
    assert table
    with table.open(newline="") as file:
        energies = [float(row["energy"]) for row in csv.DictReader(file)]
    drift = max(abs(energy - energies[0]) for energy in energies)
    peer = programs.python(HERE / "peers/four_bar_mujoco.py", "--seconds", str(SECONDS))
    theirs = programs.measure(f"MuJoCo, double four-bar, {SECONDS} s", peer).run
    speed = theirs.figure("seconds") / ours.figure("seconds")
    yield Check("Double four-bar: steps a second against MuJoCo", speed, "x", 2)
    yield Check(
        "Double four-bar: MuJoCo's drift against ours", theirs.figure("drift") / drift, "x", 1000
    )


@case()
def large_mechanisms(programs: Programs) -> Checks:
    for what, make, size in [
        ("A rope of 200 pieces", rope, 200),
        ("A truss of 100 bars", truss, 100),
        ("Six Jansen legs", walker, 6),
    ]:
        speed = SECONDS / simulate(programs, make, size, SECONDS).figure("seconds")
        yield Check(f"{what}: speed against real time", speed, "x", 1)
    for what, make, size in [("pieces", rope, 200), ("bars", truss, 100)]:
        small, large = (simulate(programs, make, count, 1) for count in (size, 10 * size))
        yield Check(f"Ten times the {what}: time", large.cpu / small.cpu, "x", most=20)
        yield Check(f"Ten times the {what}: memory", large.memory / small.memory, "x", most=TENFOLD)
