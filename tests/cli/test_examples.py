"""Every bundled scene, and every scene in the manual, checks and renders."""

import re
import textwrap
import unittest
from pathlib import Path

from media import png_size
from program import SOURCE_DIR, ProgramTest, read_rows
from sounds import write_beep

BLOCK = re.compile(r"^( *)```(?:yaml|csv)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
# A block that other blocks of its page use starts with its name: "# course.yaml".
FILE_NAME = re.compile(r"\A# ([\w-]+\.(?:yaml|csv))\b")
# The whole duration is still simulated and metered; little is drawn.
SMALL_RENDER = "-o a.mp4 -o a.png --size 192x108 --fps 2"
TABLE = "-o a.csv --every 1000 --columns t"


class Examples(ProgramTest):
    def try_scene(self, text: str, beside: dict[str, str], bundled: bool) -> None:
        for name, content in beside.items():
            self.write(name, content)
        self.write("scene.yaml", text)
        for name in re.findall(r"audio: ([\w/-]+\.wav)", "".join([text, *beside.values()])):
            write_beep(self.folder / name, 0.5)
        film = re.search("^scenes:", text, re.MULTILINE)
        self.marey("check", "scene.yaml")
        options = SMALL_RENDER if film else f"{SMALL_RENDER} {TABLE}"
        if not re.search(r"^timeline:\s+- \{[^}]*from:", text, re.MULTILINE):  # which skips it
            options += " --to 0.5"
        report = self.report("render", "scene.yaml", *options.split())
        self.assertGreater(report["frames"], 0)
        if bundled:
            self.assertEqual(report["warnings"], [])
        self.assertEqual(png_size(self.folder / "a.png"), (192, 108))
        if not film:
            self.assertEqual(read_rows(self.folder / "a.csv")[0]["t"], "0")


def add_test(name: str, text: str, beside: dict[str, str], bundled: bool = False) -> None:
    def test(self: Examples) -> None:
        self.try_scene(text, beside, bundled)

    setattr(Examples, "test_" + re.sub(r"\W", "_", name), test)


def add_page(page: Path) -> None:
    blocks = [textwrap.dedent(match[2]) for match in BLOCK.finditer(page.read_text("utf-8"))]
    named = {match[1]: block for block in blocks if (match := FILE_NAME.match(block))}
    extended = [named[name] for name in named if f"extends: {name}" in "".join(blocks)]
    tables = [named[name] for name in named if name.endswith(".csv")]
    for number, block in enumerate(blocks, 1):
        if block not in extended + tables:
            add_test(f"{page.relative_to(SOURCE_DIR)}_{number}", block, named)


class Links(unittest.TestCase):
    def test_every_link_of_the_manual_leads_somewhere(self) -> None:
        for page in [SOURCE_DIR / "README.md", *SOURCE_DIR.glob("docs/*.md")]:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
            for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    headings = anchor and re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                    slugs = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                    self.assertTrue(not anchor or anchor in slugs)


for scene in sorted(SOURCE_DIR.glob("scenes/**/*.y*ml")):
    siblings = {path.name: path.read_text("utf-8") for path in scene.parent.glob("*.y*ml")}
    content = siblings[scene.name]
    named_in_it = {name: text for name, text in siblings.items() if name in content}
    add_test(str(scene.relative_to(SOURCE_DIR)), content, named_in_it, bundled=True)
for manual_page in [*SOURCE_DIR.glob("README.md"), *sorted(SOURCE_DIR.glob("docs/**/*.md"))]:
    add_page(manual_page)

if __name__ == "__main__":
    unittest.main()
