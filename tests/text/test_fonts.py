"""What the host's fonts and locale may, and may not, do to a picture."""

import os
import unittest

from program import SMALL, ProgramTest


class Fonts(ProgramTest):
    def test_the_locale_changes_no_pixel(self):
        self.write("scene.yaml", SMALL + "title: 竖直方向的角度 ∮ $x$\n")
        pictures = set()
        for locale in ("C", "zh_CN.UTF-8", "ja_JP.UTF-8"):
            environment = os.environ | {"LC_ALL": locale, "LANG": locale}
            self.marey("render", "scene.yaml", "-o", "a.png", "--size", "640x360", env=environment)
            pictures.add((self.folder / "a.png").read_bytes())
        self.assertEqual(len(pictures), 1)

    def test_fontconfig_speaks_only_through_a_warning(self):
        rules = "<fontconfig><include>fonts.conf</include><nonsense/></fontconfig>"
        environment = os.environ | {"FONTCONFIG_FILE": str(self.write("own.conf", rules))}
        run = self.marey("render", "scene.yaml", "-o", "a.png", env=environment)
        self.assertRegex(run.stderr, "warning: while finding the fonts: .*nonsense")
        self.assertNotRegex(run.stderr, "(?m)^Fontconfig")

    def test_subtitles_know_the_macros(self):
        lecture = r"""
macros: {half: '\frac{#1}{2}'}
timeline: [{caption: '$\sin\half\theta = {0.5:.1f}$'}]
"""
        self.write("scene.yaml", SMALL + lecture)
        self.assertIn("sin(θ/2) = 0.5", self.render("a.srt").read_text("utf-8"))


if __name__ == "__main__":
    unittest.main()
