"""What `cmake --install` gives, used from a prefix that has since been moved."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from media import image, probe
from program import PATIENCE, SOURCE_DIR, ProgramTest

BUILD = os.environ.get("MAREY_BUILD", str(SOURCE_DIR / "build"))
CMAKE = os.environ.get("CMAKE", "cmake")
COMPILE = [os.environ.get("CC", "cc"), *os.environ.get("CFLAGS", "").split()]
STRICT = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]


def run(*command: str | Path, cwd: Path | None = None, **variables: str) -> str:
    done = subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, "LC_ALL": "C", **variables},
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        check=False,
    )
    if done.returncode:
        raise AssertionError(f"{command} ended with {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


class Installed(ProgramTest):
    prefix: Path
    library: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(prefix="marey-install-")
        cls.addClassCleanup(folder.cleanup)
        first = Path(folder.name, "first")
        # Naming the component spares the manifest of a real installation from this build.
        run(CMAKE, "--install", BUILD, "--prefix", first, "--component", "Unspecified")
        cls.prefix = first.rename(first.with_name("moved"))
        (cls.library,) = cls.prefix.rglob("libmarey.so")

    def build_with_pkg_config(self, source: Path) -> Path:
        where = str(self.library.parent / "pkgconfig")
        flags = shlex.split(run("pkg-config", "--cflags", "--libs", "marey", PKG_CONFIG_PATH=where))
        program = self.folder / "program"
        run(*COMPILE, *STRICT, source, *flags, f"-Wl,-rpath,{self.library.parent}", "-o", program)
        return program

    def try_example(self, program: Path) -> None:
        said = run(program, cwd=self.folder)
        self.assertIn("signals: t ", said)
        # From a leapfrog integration of the same pendulum.
        self.assertIn("t = 0.0 s: 0.000000 J\nt = 0.5 s: 9.028829 J", said)
        self.assertEqual(probe(self.folder / "swing.mp4")["frames"], 120)
        self.assertEqual(image(self.folder / "swing.pam"), image(self.folder / "swing.png"))

    def test_the_program_needs_nothing_beside_it(self) -> None:
        marey = self.prefix / "bin/marey"
        self.write("a.yaml", run(marey, "new", "double-pendulum"))
        run(marey, "render", "a.yaml", "--duration", "0.5", "--size", "320x180", cwd=self.folder)
        self.assertEqual(probe(self.folder / "a.mp4")["frames"], 30)

    def test_files(self) -> None:
        share = self.prefix / "share"
        for name in (
            "man/man1/marey.1",
            "bash-completion/completions/marey",
            "zsh/site-functions/_marey",
            "fish/vendor_completions.d/marey.fish",
            "doc/marey/copyright",
            "doc/marey/docs/tutorial.md",
            "doc/marey/examples/swing.c",
        ):
            self.assertGreater((share / name).stat().st_size, 0, name)
        schema = json.loads((share / "marey/scene.schema.json").read_bytes())
        self.assertEqual(schema, json.loads(self.marey("schema").stdout))
        bundled = {line.split()[0] for line in self.marey("new").stdout.splitlines()}
        scenes = share / "marey/scenes"
        installed = {path.relative_to(scenes).with_suffix("") for path in scenes.rglob("*.yaml")}
        self.assertEqual(set(map(str, installed)), bundled)

    def test_the_library_exports_its_header_and_nothing_else(self) -> None:
        header = (self.prefix / "include/marey/marey.h").read_text("utf-8")
        declared = set(re.findall(r"^MAREY_API [^(]*?(marey_\w+)\(", header, re.MULTILINE))
        listing = run(os.environ.get("NM", "nm"), "--dynamic", "--defined-only", self.library)
        self.assertIn("marey_render", declared)
        self.assertEqual({line.split()[-1] for line in listing.splitlines()}, declared)

    def test_the_library_has_a_versioned_name_and_needs_no_window(self) -> None:
        dynamic = run(os.environ.get("READELF", "readelf"), "--dynamic", self.library)
        self.assertIn("[libmarey.so.0]", dynamic)
        self.assertTrue(self.library.with_name("libmarey.so.0").samefile(self.library))
        self.assertNotIn("SDL", dynamic)

    def test_the_example_by_pkg_config(self) -> None:
        self.try_example(
            self.build_with_pkg_config(self.prefix / "share/doc/marey/examples/swing.c")
        )

    def test_the_example_by_find_package(self) -> None:
        source = shutil.copytree(self.prefix / "share/doc/marey/examples", self.folder / "source")
        run(CMAKE, "-S", source, "-B", self.folder / "build", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run(CMAKE, "--build", self.folder / "build")
        self.try_example(self.folder / "build/swing")

    def test_the_program_in_the_manual(self) -> None:
        page = (SOURCE_DIR / "docs/library.md").read_text("utf-8")
        source = self.write("manual.c", page.split("```c\n")[1].split("```")[0])
        run(self.build_with_pkg_config(source), cwd=self.folder)
        self.assertEqual(probe(self.folder / "swing.mp4")["frames"], 120)

    @unittest.skipUnless(shutil.which("c++"), "needs a C++ compiler")
    def test_the_header_is_cpp_too(self) -> None:
        header = self.prefix / "include/marey/marey.h"
        run("c++", "-std=c++11", *STRICT[1:], "-fsyntax-only", "-x", "c++", header)


if __name__ == "__main__":
    unittest.main()
