#!/usr/bin/env python3
"""Checks every #include under src/ against the table of layers in docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
# The headers of each library that the table names.
LIBRARIES = {
    "SLEEF": r"sleef",
    "Pango": r"pango/",
    "Cairo": r"cairo",
    "libyaml": r"yaml\.h",
    "libav": r"lib(av|sw)",
    "libpng": r"png\.h",
    "SDL2": r"SDL",
}


def read_table() -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """For each folder: the folders that it may include, and the libraries that it may use."""
    folders: dict[str, set[str]] = {}
    libraries: dict[str, set[str]] = {}
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    for name, below, used in re.findall(r"^\| `(\w+)` \|[^|]*\|([^|]*)\|([^|]*)\|$", text, re.M):
        # A row can name only rows above it, so the table cannot hold a cycle.
        folders[name] = {name}.union(*(folders[lower] for lower in re.findall(r"\w+", below)))
        libraries[name] = set(re.findall(r"\w+", used))
    return folders, libraries


def faults() -> Iterator[str]:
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


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
