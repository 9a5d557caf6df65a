"""For each row of docs/limits.md, in order, a way to make a scene of any size."""

import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass

MB = 1 << 20

PLAIN = "system: pendulum\nduration: 0.01\n"
LEVEL = "system: {type: pendulum, links: {angle: 90deg}}\n"
Files = dict[str, str | bytes]


@dataclass
class Trial:
    """`make` gives a scene, or files, that come to n of what is limited."""

    row: str  # how its row of the page starts
    message: str  # {} stands for the figure
    make: Callable[[int], str | Files]
    command: str = "check s.yaml"
    sound: bool = True  # whether the scene within the limit has no other fault
    margin: float = 0  # where n is only roughly known, how far to stay from the limit
    costly: str = ""  # "within", or "both"


def items(item: str, count: int) -> str:
    return ", ".join(item.replace("#", str(i)) for i in range(count))


def sweep(path: str, count: int, more: str = "", start: int = 1) -> str:
    span = f"from: {start}, to: {start + 1}, count: {count}"
    return f"compare: {{{more}sweep: {{{path}: {{{span}}}}}}}\n"


def rope(links: int) -> str:
    return f"system: {{type: pendulum, links: [{{count: {links}, angle: 9deg}}]}}\n"


def padded(text: str, size: int) -> str:
    return text + "#" * (size - len(text))


def aliased(count: int) -> str:
    """The top mapping, two keys and the list under b are 4 values; the list under a is 1000."""
    aliases, rest = divmod(count - 1004, 1000)
    return f"a: &a [{items('1', 999)}]\nb: [{items('*a', aliases)}{', 1' * rest}]"


def lineage(count: int) -> Files:
    files: Files = {f"{i}.yaml": f"extends: {i + 1}.yaml" for i in range(1, count)}
    return files | {"s.yaml": "extends: 1.yaml", f"{count}.yaml": PLAIN}


def table(text: str) -> Files:
    return {"s.yaml": PLAIN, "t.csv": text}


def picture(size: int) -> Files:
    chunk = b"zTXtmarey:scene\0\0" + zlib.compress(padded(PLAIN, size).encode())
    head = b"\x89PNG\r\n\x1a\n" + struct.pack(">I", len(chunk) - 4)
    return {"s.png": head + chunk + struct.pack(">I", zlib.crc32(chunk))}


def states(count: int) -> str:
    """Ropes of 19,999 numbers each, and a shorter one; the total is within 1 of the count."""
    ropes, rest = divmod(count, 19999)
    links = (rest - 1) // 2
    last = f"{{set: {{system.links: [{{count: {links}}}]}}}}"
    return f"{rope(9999)}exposure: false\ncompare: {{runs: [{items('r#', ropes)}, {last}]}}"


def lamps(count: int, each: int, more: str = "") -> str:
    whole, rest = divmod(count, each)
    return f"{rope(each)}exposure: {{lamps: [{items('all', whole)}{', tip' * rest}]}}\n{more}"


def strobe(flashes: int, system: str = "system: pendulum\n", size: str = "16x16") -> str:
    timing = f"duration: {flashes - 1} us\nstrobe: 1 us\n"
    return f"{system}{timing}exposure: false\nstill: {{size: {size}}}\n"


def letters(size: int) -> str:
    """Text never overlaps, so only marks that enclose or strike through a letter can pile up."""
    marks = "\u0334\u0335\u0336\u0337\u0338\u20dd\u20de\u0488\u0489"
    title = "".join(letter + marks for letter in "ABCD")
    side = round(32000 * (size / (768 * MB)) ** 0.5)
    style = "style: {sizes: {title: 200}}\nexposure: false\n"
    return f"{PLAIN}{style}title: {title}\nstill: {{size: {side}x{side}}}"


def video(size: str, more: str = "") -> str:
    return f"{PLAIN}video: {{size: {size}}}\n{more}"


def data(rows: str, more: str = "") -> Files:
    return {"s.yaml": f"system: {{type: data, file: t.csv{more}}}", "t.csv": rows}


def cells(count: int) -> Files:
    header, row = f"t, {items('c#', 99)}\n", ",1" * 99 + "\n"
    return data(header + "".join(f"{i}{row}" for i in range(count // 100)))


def black_png(width: int, height: int) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    pixels = zlib.compress(bytes(height * (1 + (width + 7) // 8)))
    parts = [b"IHDR" + header, b"IDAT" + pixels, b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts))


def images(*contents: bytes) -> Files:
    shapes = items("{type: image, file: i#.png, center: [0, 0]}", len(contents))
    files: Files = {f"i{i}.png": content for i, content in enumerate(contents)}
    return files | {"s.yaml": f"{PLAIN}shapes: [{shapes}]"}


def silence(seconds: float) -> Files:
    """At 1 kHz, and a byte a sample."""
    count = round(seconds * 1000)
    form = b"fmt " + struct.pack("<IHHIIHH", 16, 1, 1, 1000, 1000, 1, 8)
    body = b"WAVE" + form + b"data" + struct.pack("<I", count) + b"\x80" * count
    return {
        "s.yaml": f"{PLAIN}audio: a.wav",
        "a.wav": b"RIFF" + struct.pack("<I", len(body)) + body,
    }


def chained(count: int) -> str:
    links = ", ".join(f"p{i}: p{i + 1}" for i in range(1, count))
    return f"{PLAIN}signals: {{{links}, p{count}: t}}\nreadouts: [p1]"


def expanding(tokens: int) -> str:
    """Empty groups are tokens that leave no glyphs."""
    uses = r"\A" * (tokens // 1000)
    return f"{PLAIN}macros: {{\\A: '{'{}' * 500}'}}\ntitle: $x{uses}$"


def mechanism(points: str = "", more: str = "", pieces: tuple[int, int] = (1, 1)) -> str:
    """Two ropes that hang from O, to A and B."""
    hung = "{{ends: [O, {}], mass: 1, pieces: {}}}".format
    ends = "O: {at: [0, 0], fixed: true}, A: [1, 0], B: [-1, 0]"
    rods = f"r: {hung('A', pieces[0])}, s: {hung('B', pieces[1])}"
    parts = f"points: {{{ends}{points}}}, rods: {{{rods}}}{more}"
    return f"duration: 0.01\nsystem: {{type: mechanism, {parts}}}"


def pulled(signals: int) -> str:
    force = "+".join(f"r.{1 + i // 2}.{'xy'[i % 2]}" for i in range(signals))
    scene = mechanism(", C: {at: [2, 0], mass: 1, force: [0, pull]}", pieces=(200, 1))
    half = force.index("+", len(force) // 2)  # a formula is too short to name them all
    return f"{scene}\nsignals: {{a: {force[:half]}, b: {force[half + 1 :]}, pull: a + b}}"


def heatmap(columns: int, rows: int, more: str = "") -> str:
    """Each run is settled at its start."""
    x = f"{{path: system.gravity, from: 1, to: 2, count: {columns}}}"
    y = f"{{path: system.links.1.mass, from: 1, to: 2, count: {rows}}}"
    measures = "measures: {m: {first: t >= 0}}"
    return f"system: pendulum\n{measures}\nheatmap: {{x: {x}, y: {y}, value: m}}\n{more}"


def lines(runs: int) -> str:
    """Each run has its own figure of 1,000 shapes."""
    shapes = items("{type: line, ends: [[#, 0], tip]}", 1000)
    shown = "exposure: false\nstill: {size: 16x16}\nstyle: {hide: text}"
    return f"{PLAIN}{shown}\nshapes: [{shapes}]\n" + sweep("system.links.1.mass", runs)


def theory(count: int) -> str:
    names = [f"m{i}" for i in range(count)]
    plot = f"{{y: theta1, theory: {' + '.join(names)}}}"
    return f"{PLAIN}measures: {{{items('m#: {max: theta1}', count)}}}\nplots: [{plot}]"


STILL = "render s.yaml -o a.png"
# A second output that cannot be written ends these once every limit has been checked.
CHECK_ONLY = " -o a.unknown"
TABLE = "batch s.yaml --table t.csv --out-dir out --format unknown"

TRIALS = [
    Trial("a scene file", "larger than the limit of {} MB", lambda n: padded(PLAIN, n)),
    Trial("one value", "more bytes than the limit of {}", lambda n: "a: " + "x" * n, sound=False),
    Trial(
        "nesting, aliases",
        "deeper than the limit of {}",
        lambda n: "[" * n + "]" * n,
        sound=False,
    ),
    Trial(
        "keys in",
        "more keys than the limit of {}",
        lambda n: f"a: {{{items('k#: 1', n)}}}",
        sound=False,
    ),
    Trial(
        "anchors",
        "more anchors than the limit of {}",
        lambda n: f"a: [{items('&a# 1', n)}]",
        sound=False,
    ),
    Trial("values in a file", "more values than the limit of {}", aliased, sound=False),
    Trial("files reached", "more files than the limit of {}", lineage),
    Trial(
        "steps in a path",
        "more steps than the limit of {}",
        lambda n: PLAIN + sweep(".".join(["system"] * n), 2),
        sound=False,
    ),
    Trial(
        "rows in a table",
        "more rows than the limit of {}",
        lambda n: table("label\n" + "a\n" * n) | {"s.yaml": "["},
        TABLE.replace("unknown", "csv"),
        sound=False,
    ),
    Trial(
        "columns in",
        "more columns than the limit of {}",
        lambda n: table("label" + ",# note" * (n - 1) + "\na\n"),
        TABLE.replace("unknown", "csv"),
    ),
    Trial("cells in", "more cells than the limit of {}", cells, margin=1e-4, costly="both"),
    Trial(
        "entries in",
        "the limit of {}",
        lambda n: data("t,x\n0,0\n1,1\n", f", columns: {{{items('c#: x', n)}}}"),
    ),
    Trial(
        "tables, images",
        "more files than the limit of {}",
        lambda n: images(*[black_png(1, 1)] * n),
    ),
    Trial(
        "those tables",
        "pass the limit of {} MB",
        lambda n: images(*[black_png(1, 1).ljust(n // 2, b"\0")] * 2),
        margin=1e-6,
        costly="both",
    ),
    Trial("a side of an", "the limits are {} pixels", lambda n: images(black_png(n, 1))),
    Trial(
        "all of a",
        "and 32 million in all",
        lambda n: images(black_png(8000, 3999), black_png(n - 8000 * 3999, 1)),
        costly="within",
    ),
    Trial(
        "a recording",
        "longer than the limit of {} hours",
        lambda n: silence(3600 * n),
        costly="both",
    ),
    Trial(
        "runs in a comparison",
        "more runs than the limit of {}",
        lambda n: (
            f"{PLAIN}exposure: false\n"
            + sweep(
                "system.gravity",
                *(
                    (n // 2, "runs: [a, b], ")
                    if n % 2 == 0
                    else (n // 11, f"runs: [{items('r#', 11)}], ")
                ),
            )
        ),
        costly="within",
    ),
    Trial(
        "memory for a loaded",
        "expands beyond the limit of {} MB",
        lambda n: rope(10000) + sweep("system.links.1.mass", n // 1_200_000),
        sound=False,
        margin=0.5,
        costly="both",
    ),
    Trial("the scene in", "over the limit of {} M", picture, "check s.png", sound=False),
    Trial(
        "the size of a number",
        "beyond the limit",
        lambda n: f"{PLAIN}forces: {{tension: {n}}}",
        margin=1e-9,
    ),
    Trial(
        "a number or",
        "longer than the limit of {} bytes",
        lambda n: f"{PLAIN}readouts: [t +{' ' * (n - 4)}1]",
    ),
    Trial(
        "nesting in a formula",
        "deeper than the limit of {} levels",
        lambda n: f"{PLAIN}readouts: [{'(' * (n - 1)}t{')' * (n - 1)}]",
    ),
    Trial(
        "a name in",
        "longer than the limit of {} bytes",
        lambda n: f"{PLAIN}readouts: [{'q' * n}]",
        sound=False,
    ),
    Trial(
        "a name of your",
        "longer than the limit of {} bytes",
        lambda n: f"{PLAIN}signals: {{{'q' * n}: t}}",
    ),
    Trial(
        "names in a scene",
        "the limit of {} names",
        lambda n: (
            f"{PLAIN}signals: {{{items('s#: t', n - 500)}}}\nparameters: {{{items('p#: 1', 500)}}}"
        ),
    ),
    Trial("`points`", "the limit of {}", lambda n: f"{PLAIN}points: {{{items('p#: [t, #]', n)}}}"),
    Trial(
        "`measures`",
        "the limit of {}",
        lambda n: f"{PLAIN}measures: {{{items('m#: {max: t}', n)}}}",
    ),
    Trial(
        "primes",
        "at most {} primes",
        lambda n: f"{PLAIN}signals: {{s: t^5}}\nreadouts: [s{chr(39) * n}]",
    ),
    Trial("parameters or", "the limit of {} in a chain", chained),
    Trial("a text", "longer than the limit of {} bytes", lambda n: f"{PLAIN}title: {'x' * n}"),
    Trial(
        "a macro",
        "longer than the limit of {} bytes",
        lambda n: f"{PLAIN}macros: {{\\A: {'x' * n}}}",
    ),
    Trial(
        "`macros`",
        "the limit of {}",
        lambda n: (
            PLAIN
            + "macros:\n"
            + "".join(f"  \\q{'a' * (i // 25)}{'b' * (i % 25)}: x\n" for i in range(n))
        ),
    ),
    Trial("tokens", "more than the limit of {} tokens", expanding, margin=0.02),
    Trial(
        "nesting in maths",
        "deeper than the limit of {} levels",
        lambda n: f"{PLAIN}title: ${'{' * (n - 1)}x{'}' * (n - 1)}$",
    ),
    Trial(
        "a length",
        "longer than the limit of {} em",
        lambda n: f"{PLAIN}title: $x\\hspace{{{n}em}}$",
    ),
    Trial("precision", "at most {} digits", lambda n: f"{PLAIN}title: a {{t:.{n}f}}"),
    Trial(
        "captions shown",
        "more than {} captions",
        lambda n: f"{PLAIN}captions: [{items('{text: a, to: 1}', n)}]",
    ),
    Trial(
        "names in a formula",
        "the limit of {} coordinates",
        lambda n: (
            f"system: {{type: formula, start: {{{items('q#: 1', n)}}}, "
            f"equations: [{items('q#_dot = 1', n)}]}}"
        ),
    ),
    Trial(
        "a mechanism's",
        "the limit of {}",
        lambda n: mechanism(", " + items("P#: {at: [#, 1], fixed: true}", n - 3)),
    ),
    Trial(
        "its points",
        "the limit of {} points",
        lambda n: mechanism(pieces=(5000, n - 5001)),
    ),
    Trial(
        "its pairs",
        "could touch, and the limit is {}",
        lambda n: mechanism(
            more=f", walls: {{{items('w#: [[0, -1], [1, -1]]', 100)}}}",
            pieces=((n + 99) // 100 - 1, 1),
        ),
    ),
    Trial("signals that", "at most {} signals", pulled),
    Trial(
        "steps of one",
        "beyond the limit of 1e9",
        lambda n: f"system: pendulum\nintegrator: {{dt: 1/1024}}\nduration: {n}/1024",
    ),
    Trial("numbers in", "more than the limit of {} numbers", states, margin=4e-7, costly="both"),
    Trial(
        "steps times",
        "beyond the limit of 1e+13",
        lambda n: f"{rope(9999)}integrator: {{dt: 1ms}}\nduration: {n}/19999 ms",
        margin=1e-9,
    ),
    Trial(
        "memory for the systems",
        "take more than the limit of {} MB",
        lambda n: "system: bead\n" + sweep("system.wire.radius", n // 27_000),
        margin=0.1,
        costly="both",
    ),
    Trial(
        "pieces that",
        "the limit of {} measured pieces",
        lambda n: f"system: {{type: bead, wire: {{shape: formula, y: sin(u), to: {n // 2}}}}}",
        margin=0.2,
        costly="both",
    ),
    Trial(
        "cells of",
        "beyond the limit of {}",
        lambda n: PLAIN + sweep("system.gravity", n, "layout: grid, "),
    ),
    Trial(
        "`shapes` that",
        "have labels than the limit of {}",
        lambda n: (
            f"{PLAIN}shapes: [{items('{type: circle, center: [#, 0], radius: 1, label: a}', n)}]"
        ),
    ),
    Trial(
        "memory for the `shapes`",
        "more memory than the limit of {} MB",
        lambda n: lines(n // 200_000),
        STILL,
        margin=0.5,
        costly="both",
    ),
    Trial("measures that", "more measures than the limit of {}", theory),
    Trial("lamps in", "more lamps than the limit of {}", lambda n: lamps(n, 2000)),
    Trial(
        "lamps times",
        "more lamps than the limit of {}",
        lambda n: lamps((n + 99) // 100, 2000, "still: {sheet: 100}"),
    ),
    Trial("different", "than the limit of {}", lambda n: PLAIN + sweep("exposure.fade", n)),
    Trial(
        "a heatmap's cells times",
        "beyond the limit of 1e+14",
        lambda n: heatmap(
            4000, 2500, f"integrator: {{dt: 1}}\nduration: {n / 1e7}\nvideo: {{fps: 0.1}}"
        ),
        STILL,
        margin=1e-6,
        costly="within",
    ),
    Trial(
        "a heatmap's cells in",
        "at once, which is beyond the limit of {}",
        lambda n: heatmap(8192, (n + 8191) // 8192, "duration: 0.01"),
        "render s.yaml -o a.svg",
        costly="within",
    ),
    Trial("flashes", "the limit is {}", strobe, STILL),
    Trial(
        "points kept",
        "more points than the limit of {}",
        lambda n: strobe((n + 9999) // 10000, rope(9983)) + "camera: {center: [9, 9], width: 1}",
        STILL,
        costly="within",
    ),
    Trial(
        "shapes in",
        "more shapes than the limit of {}",
        lambda n: strobe(n // 400, rope(400)),
        STILL,
        margin=0.02,
        costly="both",
    ),
    Trial(
        "memory to sort",
        "takes more than the limit of {} MB",
        lambda n: strobe(n // 42_000, LEVEL, "32000x1080") + "style: {sizes: {link: 200}}",
        STILL,
        margin=0.5,
        costly="both",
    ),
    Trial(
        "memory for the letters",
        "take more than the limit of {} MB",
        letters,
        STILL,
        margin=0.5,
        costly="both",
    ),
    Trial(
        "frames of",
        "frames; the limit is {}",
        lambda n: f"system: pendulum\nvideo: {{fps: 512}}\nduration: {n}/512",
    ),
    Trial(
        "a side of a video",
        "the limit is {} pixels a side",
        lambda n: video(f"{n + n % 2}x64"),
        "render s.yaml -o a.mp4" + CHECK_ONLY,
        sound=False,
    ),
    Trial(
        "a frame of H.264",
        "the limit is 35.7 million pixels",
        lambda n: video(f"8192x{(n + 16383) // 16384 * 2}"),
        "render s.yaml -o a.mp4" + CHECK_ONLY,
        sound=False,
    ),
    Trial(
        "numbered",
        "files, and the limit is {}",
        lambda n: f"system: pendulum\nduration: {n}/60",
        "render s.yaml -o %d.png" + CHECK_ONLY,
        sound=False,
    ),
    Trial(
        "files of one",
        "more files than the limit of {}",
        lambda n: f"{PLAIN}timeline: [{items('{name: a, hold: 0.1}', n)}]",
        "render s.yaml --segments -o a.srt" + CHECK_ONLY,
        sound=False,
    ),
    Trial(
        "rows of a CSV",
        "rows, and the limit is {}",
        lambda n: f"system: pendulum\nduration: {n}/65536",
        "render s.yaml --every 1/65536 -o a.csv" + CHECK_ONLY,
        sound=False,
    ),
    Trial("`--threads`", "the limit of {}", lambda n: PLAIN, "render s.yaml -o a.csv --threads {}"),
    Trial(
        "jobs in",
        "the limit of {}",
        lambda n: (
            table("label\n" + "a\n" * (10 + n % 2))
            | {"s.yaml": PLAIN + sweep("system.links.1.mass", n // 10, start=-2)}
        ),
        "batch s.yaml --table t.csv --split --out-dir out --format csv",
        sound=False,  # the masses end it soon after the jobs are counted
    ),
]
