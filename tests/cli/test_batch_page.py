"""A batch's index.html, in a real browser."""

import unittest

from batches import wait_until
from browser import CHROMIUM, Page, open_page
from program import SMALL, ProgramTest

LABEL = "</h2><b id=markup>R&amp;D</b> 'x'"
LOADED = "[...document.querySelectorAll('video[src]')]"


def await_truth(page: Page, script: str) -> None:
    wait_until(lambda: page.value(script), script)


def await_all(page: Page, condition: str) -> None:
    await_truth(page, f"{LOADED}.length > 1 && {LOADED}.every(v => {condition})")


@unittest.skipUnless(CHROMIUM, "chromium not found: run tools/install-packages system")
class Index(ProgramTest):
    def test_two_hundred_clips_play_in_step(self) -> None:
        self.write("a #1?.yaml", SMALL)
        rows = "".join(f"{LABEL},{angle},{3 if angle else 1}\n" for angle in range(200))
        self.write("runs.csv", "label,system.links.1.angle [deg],duration\n" + rows)
        self.marey("batch", "a #1?.yaml", "--table", "runs.csv", "--out-dir", "out", "--draft")
        with open_page(self.folder / "out" / "index.html") as page:
            await_all(page, "v.readyState >= 2")
            labels = page.value("[...document.querySelectorAll('h2')].map(h => h.textContent)")
            self.assertEqual(labels, [LABEL] * 200)
            self.assertIsNone(page.value("document.getElementById('markup')"))
            self.assertLess(page.value(f"{LOADED}.length"), 30)

            page.value("scrub.value = 2; scrub.dispatchEvent(new Event('input'))")
            there = "!v.seeking && Math.abs(v.currentTime - Math.min(2, v.duration)) < 0.01"
            await_all(page, there)
            page.value("scrollTo(0, document.body.scrollHeight)")
            await_truth(page, f"{LOADED}.at(-1).src.includes('0200')")
            await_all(page, there)
            self.assertLess(page.value(f"{LOADED}.length"), 30)

            page.value("scrollTo(0, 0); scrub.value = 0; scrub.dispatchEvent(new Event('input'))")
            await_truth(page, f"{LOADED}[0].src.includes('0001')")
            page.value("loop.click(); play.click()")
            in_step = "!v.paused && Math.abs(v.currentTime - scrub.value) < 0.1"
            await_all(page, f"scrub.value > 1.2 && (v.duration < 2 || {in_step})")
            page.value("play.click()")
            await_all(page, "v.paused && !v.seeking")
            times = page.value(f"{LOADED}.slice(1).map(v => v.currentTime)")
            self.assertEqual(len(set(times)), 1)

            page.value("loop.click(); play.click()")
            await_truth(page, "play.textContent == 'Play' && scrub.value == scrub.max")


if __name__ == "__main__":
    unittest.main(verbosity=2)
