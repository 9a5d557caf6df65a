"""First inputs for the fuzzers, made from the project's own scenes, manual and sources."""

import json
import re
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BASE_SCENES = "012345"  # a first byte picks the scene that overrides and tables change


def read_all(pattern: str) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob(pattern))]


def blocks(kind: str) -> list[str]:
    manual = "".join(read_all("docs/*.md") + read_all("README.md"))
    return re.findall(rf"^```{kind}\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)


def scenes() -> list[str]:
    return read_all("scenes/**/*.y*ml") + blocks("yaml")


def phrases() -> set[str]:
    """The scenes' values, and all that the manual sets as code."""
    text = "".join(scenes() + blocks("text"))
    found = re.findall(r"'([^'\n]+)'", text) + re.findall(r": ([^,{}\[\]\n]+)", text)
    return {*found, *re.findall(r"`([^`\n]+)`", "".join(read_all("docs/*.md")))}


def leaves(schema: object, definitions: dict[str, object], path: str = "") -> Iterator[str]:
    """The paths of the keys in a JSON Schema."""
    if isinstance(schema, list):
        for part in schema:
            yield from leaves(part, definitions, path)
    elif isinstance(schema, dict):
        for key, part in schema.items():
            if key == "$ref":
                yield from leaves(definitions.get(part.removeprefix("#/$defs/")), definitions, path)
            elif key == "items":
                yield from leaves(part, definitions, f"{path}1.")
            elif key == "properties":
                for name, child in part.items():
                    yield path + name
                    yield from leaves(child, definitions, f"{path}{name}.")
            elif key != "$defs":
                yield from leaves(part, definitions, path)


def paths() -> list[str]:
    schema = json.loads(read_all("docs/scene.schema.json")[0])
    return sorted(set(leaves(schema, schema["$defs"])))


def assignments() -> Iterator[str]:
    values = ("1", "auto", "[1, 2]", "energy", "false", "20deg", "{}")
    for i, path in enumerate(paths()):
        for base in BASE_SCENES if path.startswith("system") else BASE_SCENES[i % len(BASE_SCENES)]:
            yield f"{base}{path}={values[i % len(values)]}"
    yield from (f"0{phrase}" for phrase in phrases() if re.match(r"[\w.]+=", phrase))


def tables() -> Iterator[str]:
    yield from (f"0{block}" for block in blocks("text") if block.startswith("label"))
    for i, assignment in enumerate(list(assignments())[::5]):
        path, value = assignment[1:].split("=", 1)
        comma = ",;\t"[i % 3]
        yield f'{assignment[0]}label{comma}{path}\r\n"a ""b"""{comma}"{value}"\r\nc{comma}\r\n'


def samples() -> Iterator[str]:
    for block in blocks("csv"):
        yield block
        yield "A title\r\n" + block.replace(",", ";").replace(".", ",").replace("\n", "\r\n")
        yield block.replace(",", " ") + "9 NaN -\n9 1 2cm\n"


def recipes() -> Iterator[bytes]:
    keyword = b"marey:scene\0"
    for scene in scenes()[::8]:
        text = scene.encode() + b"# excerpt: from=1 to=2 at=1.5 chapter=1\n"
        chunk = b"tEXt" + keyword + text
        yield chunk
        yield b"iTXt" + keyword + b"\0\0\0\0" + text
        yield b"iTXt" + keyword + b"\1\0en\0\0" + zlib.compress(text)
        yield b"zTXt" + keyword + b"\0" + zlib.compress(text)
        yield b"uuid" + text
        crc = struct.pack(">I", zlib.crc32(chunk))
        yield b"\x89PNG\r\n\x1a\n\0\0\0\0IDAT...." + struct.pack(">I", len(chunk) - 4) + chunk + crc
    yield b"\0\0\0\x08ftyp\0\0\0\x01mdat" + struct.pack(">Q", 16) + b"\0\0\0\0moov"


def seeds(harness: str) -> list[bytes]:
    if harness == "recipe":
        return list(recipes())
    if harness == "maths":
        return [(f"${text}$" if text[0] == "\\" else text).encode() for text in phrases()]
    makers = {"scene": scenes, "paths": assignments, "table": tables, "samples": samples}
    return [text.encode() for text in makers.get(harness, phrases)()]


def dictionary(harness: str) -> str:
    """The words that the parser compares its input with, in libFuzzer's form."""
    folders = {"units": "expr", "formula": "expr", "maths": "text/maths", "placeholders": "text"}
    pattern = f"src/{folders[harness]}/*.c" if harness in folders else "docs/scene.schema.json"
    words = set(re.findall(r'"([^\s"\\%/]{1,20})"', "".join(read_all(pattern))))
    if harness == "maths":
        words |= {f"\\{word}" for word in words}
    words |= {"1e308", "1e-320", "-1", "4294967296", "18446744073709551616"}
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in sorted(words))
    return "".join(f'"{word}"\n' for word in escaped)
