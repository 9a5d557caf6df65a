"""The completions, asked of the shells themselves, and the man page."""

import re
import shutil
import subprocess
import unittest
from pathlib import Path

from program import PATIENCE, ProgramTest

ASK_BASH = """
source ./script
read -ra COMP_WORDS <<<"$1@"
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
COMP_WORDS[-1]=${COMP_WORDS[-1]%@}
_marey marey "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
printf '%s\\n' "${COMPREPLY[@]}"
"""


class Described(ProgramTest):
    def options(self) -> dict[str, set[str]]:
        """Each command's options, as its help lists them."""
        overview = self.marey("--help").stdout.split("commands:\n")[1].split("\n\n")[0]
        return {
            name: set(re.findall(r"(?m)^  (?:-\w,|   ) (--[\w-]+)", self.marey(name, "-h").stdout))
            for name in re.findall(r"(?m)^  (\w+)", overview)
        }

    def output(self, *command: str | Path) -> str:
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, timeout=PATIENCE, check=False
        )
        self.assertEqual((done.returncode, done.stderr), (0, ""), done.stdout)
        return done.stdout


class Completion(Described):
    def try_shell(self, shell: str, *ask: str | Path) -> None:
        self.write("script", self.marey("completion", shell).stdout)

        def offers(line: str) -> set[str]:
            lines = self.output(*ask, line).splitlines()
            return {line.split("\t")[0].rstrip("=") for line in lines if line}

        options = self.options()
        self.assertEqual(offers("marey ") - {"--help", "--version"}, set(options))
        for command, names in options.items():
            self.assertEqual(offers(f"marey {command} --"), names, command)
        self.assertEqual(offers("marey render sce"), {"scene.yaml"})
        self.assertEqual(offers("marey render a.yaml -o sce"), {"scene.yaml"})
        self.assertEqual(offers("marey render a.yaml --every "), {"step", "run"})
        self.assertEqual(offers("marey render a.yaml --fps "), set())
        self.assertEqual(offers("marey new double-pend"), {"double-pendulum"})
        self.assertEqual(offers("marey completion "), {"bash", "zsh", "fish"})

    def test_bash(self) -> None:
        self.try_shell("bash", "bash", "-c", ASK_BASH, "bash")

    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_zsh(self) -> None:
        self.try_shell("zsh", "zsh", "-f", Path(__file__).resolve().with_name("ask.zsh"))

    @unittest.skipUnless(shutil.which("fish"), "needs fish")
    def test_fish(self) -> None:
        self.try_shell("fish", "fish", "--no-config", "-c", "source script; complete -C $argv[1]")

    def test_another_shell(self) -> None:
        self.assertIn("bash|zsh|fish", self.refused("completion", "csh"))


class ManPage(Described):
    def test_every_option_is_under_its_command(self) -> None:
        page = self.marey("manual").stdout.replace("\\-", "-")
        for command, names in self.options().items():
            section = page.split(f".SS marey {command}\n")[1].split("\n.S")[0]
            self.assertEqual(set(re.findall(r"\\fB(--[\w-]+)", section)), names - {"--help"})

    @unittest.skipUnless(shutil.which("mandoc"), "needs mandoc")
    def test_it_is_sound_roff(self) -> None:
        page = self.write("marey.1", self.marey("manual").stdout)
        self.assertEqual(self.output("mandoc", "-T", "lint", "-W", "error", page), "")
        text = self.output("mandoc", "-T", "utf8", page)
        self.assertIn("marey render scene.yaml --draft --from 10 --to 15", text)


if __name__ == "__main__":
    unittest.main()
