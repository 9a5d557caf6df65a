"""Targets for reading scenes and tables."""

import math

from cases import Check, Checks, case, tenfold_cpu
from programs import Programs, Result


def split_listed(programs: Programs, count: int) -> Result:
    """Loads and checks every job, and renders the first."""
    scene = programs.folder / f"listed-{count}.yaml"
    runs = "".join(f"    - set: {{system.gravity: {1 + i / count}}}\n" for i in range(count))
    scene.write_text(f"duration: 0.01\nsystem: pendulum\ncompare:\n  runs:\n{runs}")
    out = ["--out-dir", str(scene.with_suffix("")), "--format", "csv", "--shard", f"1/{count}"]
    command = programs.marey("batch", scene, "--split", *out)
    return programs.measure(f"Marey, --split of {count} listed runs", command, once=True)


def play_table(programs: Programs, rows: int) -> Result:
    """Reads a table as numpy.savetxt writes it, and plays its first instant."""
    table = programs.folder / f"table-{rows}.txt"
    with table.open("w") as out:
        out.write("# t x y\n")
        for t in (i / 1000 for i in range(rows)):
            out.write(f"{t:.18e} {math.sin(t):.18e} {math.cos(t):.18e}\n")
    scene = table.with_suffix(".yaml")
    scene.write_text(f"duration: 0.01\nsystem: {{type: data, file: {table.name}}}\n")
    return programs.render(f"Marey, a table of {rows:,} rows", scene, "csv")


@case()
def split_runs(programs: Programs) -> Checks:
    yield tenfold_cpu("the listed runs", split_listed(programs, 200), split_listed(programs, 2000))


@case()
def data_table(programs: Programs) -> Checks:
    small, large = play_table(programs, 100_000), play_table(programs, 1_000_000)
    yield Check("A table of a million rows: CPU", large.run.cpu, "s", most=1.5)
    yield tenfold_cpu("the rows of a table", small, large)
