#!/usr/bin/env python3
"""Checks every #include under src/ against the table of layers in docs/architecture.md, that
the functions named on that page exist, and that no two types have one name."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
TYPE = re.compile(r"^(?:typedef )?(?:struct|enum|union) (\w+) \{", re.M)
# The headers of each library that the table names.
LIBRARIES = {
    "SLEEF": r"sleef",
    "Pango": r"pango/",
    "HarfBuzz": r"hb[-.]",
    "fontconfig": r"fontconfig/",
    "Cairo": r"cairo",
    "GLib": r"glib",
    "libyaml": r"yaml\.h",
    "libav": r"lib(av|sw)",
    "libpng": r"png\.h",
    "zlib": r"zlib\.h",
    "libdeflate": r"libdeflate\.h",
    "SDL2": r"SDL",
}


def items(cell: str) -> set[str]:
    return {item.strip() for item in cell.split(",")} - {""}


def read_table() -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """For each folder: the folders that it may include, and the libraries that it may use."""
    folders: dict[str, set[str]] = {}
    libraries: dict[str, set[str]] = {}
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    for name, below, used in re.findall(r"^\| `(\w+)` \|[^|]*\|([^|]*)\|([^|]*)\|$", text, re.M):
        # A row can name only rows above it, so the table cannot hold a cycle.
        folders[name] = {name}.union(*(folders[lower] for lower in items(below)))
        libraries[name] = items(used)
        for unknown in libraries[name] - LIBRARIES.keys():
            sys.exit(f'docs/architecture.md: "{unknown}" is not a library that this check knows')
    return folders, libraries


def include_faults() -> Iterator[str]:
    folders, libraries = read_table()
    for path in sorted((ROOT / "src").rglob("*.[ch]")):
        name = path.relative_to(ROOT)
        folder = name.parts[1]
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if not (match := INCLUDE.match(line)):
                continue
            header = match[2]
            owner = "api" if header.startswith("marey/") else header.split("/")[0]
            if match[1] == '"' and owner not in folders[folder]:
                yield f"{name}:{number}: {folder} may not include {header}"
            for library, pattern in LIBRARIES.items():
                if re.match(pattern, header) and library not in libraries[folder]:
                    yield f"{name}:{number}: {folder} may not use {library}"


def repeated_types() -> Iterator[str]:
    first: dict[str, Path] = {}
    for path in sorted((ROOT / "src").rglob("*.[ch]")):
        name = path.relative_to(ROOT)
        for match in TYPE.finditer(path.read_text(encoding="utf-8")):
            if first.setdefault(match[1], name) != name:
                yield f"{name}: the type {match[1]} is also defined in {first[match[1]]}"


def missing_functions() -> Iterator[str]:
    """The page's walk through a render must name functions that still exist."""
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.c"))
    known = set(re.findall(r"\b(\w+)\(", source))
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    for name in sorted(set(re.findall(r"`(\w+)\(\)`", text)) - known):
        yield f"docs/architecture.md: there is no function {name}"


if __name__ == "__main__":
    sys.exit("\n".join([*include_faults(), *repeated_types(), *missing_functions()]) or None)
