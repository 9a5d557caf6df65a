"""A batch's index.html, in a real browser."""

import contextlib
import unittest

from batches import wait_until
from browser import CHROMIUM, Navigated, Page, open_page
from program import SMALL, ProgramTest, read_rows

LABEL = "</h2><b id=markup>R&amp;D</b> 'x'"
LOADED = "[...document.querySelectorAll('video[src]')]"


def await_truth(page: Page, script: str) -> None:
    def holds() -> bool:
        with contextlib.suppress(Navigated):
            return bool(page.value(script))
        return False

    wait_until(holds, script)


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


SWEEP = """\
compare:
  runs: [{add: {system.links.1.angle: 0.1deg}}]
  sweep:
    system.links.1.angle: [10deg, 50deg, 90deg, 130deg]
    system.links.2.mass: [1 kg, 1.5 kg, 10 kg]
"""
SHOWN = "[...document.querySelectorAll('figure:not([hidden])')]"
NUMBERS = f"{SHOWN}.map(f => Number(f.title.split('-')[1]))"


def choose(page: Page, control: str, value: str) -> None:
    events = "for (const e of ['input', 'change']) c.dispatchEvent(new Event(e, {bubbles: true}))"
    page.value(f"{{const c = view.elements[{control!r}]; c.value = {value!r}; {events}}}")


def press(page: Page, key: str, code: int) -> None:
    for kind in ("keyDown", "keyUp"):
        page.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code)


def click(page: Page, element: str) -> None:
    x, y = page.value(
        f"{element}.scrollIntoView({{block: 'center'}});"
        f"(r => [r.x + r.width / 2, r.y + r.height / 2])({element}.getBoundingClientRect())"
    )
    for kind in ("mousePressed", "mouseReleased"):
        page.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)


@unittest.skipUnless(CHROMIUM, "chromium not found: run tools/install-packages system")
class Controls(ProgramTest):
    def open(self, scene: str, *arguments: str) -> Page:
        self.write("s.yaml", scene)
        self.marey("batch", "s.yaml", "--out-dir", "out", "--draft", *arguments)
        page = self.enterContext(open_page(self.folder / "out" / "index.html"))
        await_truth(page, "document.getElementById('shown')?.value")
        return page

    def test_runs_are_picked_sorted_and_ticked_and_back_keeps_them(self) -> None:
        page = self.open(SMALL + SWEEP, "--split", "--format=png")
        facts = page.value(f"[...{SHOWN}[0].querySelectorAll('.parameter')].map(d => d.innerText)")
        self.assertRegex(" | ".join(facts), r"^10\.1\D+ \| 1 kg$")

        choose(page, "filter", "mass 2 = 1 kg")
        self.assertEqual(page.value(NUMBERS), [1, 4, 7, 10])
        choose(page, "filter", "")
        choose(page, "pick system.links.2.mass", "10 kg")
        self.assertEqual(page.value(NUMBERS), [3, 6, 9, 12])

        choose(page, "sort", "energy drift")
        click(page, "falling")
        drifts = [float(row["drift"]) for row in read_rows(self.folder / "out/summary.csv")]
        order = sorted([3, 6, 9, 12], key=lambda number: -drifts[number - 1])
        self.assertEqual(page.value(NUMBERS), order)

        click(page, f"{SHOWN}[0].querySelector('.tick')")
        choose(page, "pick system.links.2.mass", "1 kg")
        click(page, f"{SHOWN}[3].querySelector('.tick')")
        ticked = {order[0], page.value(NUMBERS)[3]}
        click(page, "compare")
        self.assertEqual(set(page.value(NUMBERS)), ticked)

        click(page, f"{SHOWN}[0].querySelector('img')")
        await_truth(page, "location.pathname.endsWith('.png')")
        with contextlib.suppress(Navigated):
            page.value("history.back()")
        await_truth(page, "document.getElementById('shown')?.value")
        self.assertEqual(set(page.value(NUMBERS)), ticked)
        self.assertTrue(page.value("compare.checked && falling.checked"))

    def test_segments_warnings_and_downloads_are_there(self) -> None:
        timeline = "timeline: [{name: Fall, until: 0.5}, {name: Rise, until: 2}]\n"
        scene = SMALL.replace("duration: 1", "duration: 2").replace("2ms", "20ms, method: euler")
        page = self.open(scene + timeline, "--segments")
        links = page.value("[...document.querySelectorAll('a[download]')].map(a => a.pathname)")
        self.assertEqual(
            [link.split("/")[-1] for link in links], ["s-01-fall.mp4", "s-02-rise.mp4"]
        )
        self.assertIn("drift", page.value("document.querySelector('ul').innerText"))
        await_truth(page, "Math.abs(scrub.max - 1.5) < 0.01")
        choose(page, "pick segment", "01-fall")
        await_truth(page, "Math.abs(scrub.max - 0.5) < 0.01")

    def test_stepping_by_key_and_by_touch(self) -> None:
        page = self.open(SMALL + SWEEP, "--split")
        await_all(page, "v.readyState >= 2")
        frame_shown = "Math.floor(scrub.value * 10 + 0.001)"
        page.value("scrub.value = 0.37; scrub.dispatchEvent(new Event('input'))")
        press(page, "ArrowRight", 39)
        self.assertEqual(page.value(frame_shown), 4)
        for control, frame in (("loop", 5), ("size", 6), ("falling", 7)):
            click(page, control)
            press(page, "ArrowRight", 39)
            self.assertEqual(page.value(frame_shown), frame)
        click(page, "back")
        self.assertEqual(page.value(frame_shown), 6)
        press(page, " ", 32)
        self.assertEqual(page.value("play.textContent"), "Pause")

    def test_focus_stays_clear_of_the_bar_on_a_phone(self) -> None:
        page = self.open(SMALL + SWEEP, "--split")
        phone = {"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": True}
        page.call("Emulation.setDeviceMetricsOverride", **phone)
        await_truth(page, "parseInt(document.documentElement.style.getPropertyValue('--bar')) > 80")
        self.assertLessEqual(page.value("document.documentElement.scrollWidth"), 360)
        gap = (
            "controls.contains(document.activeElement) ? 0 : controls.getBoundingClientRect().top"
            " - document.activeElement.getBoundingClientRect().bottom"
        )
        for _ in range(30):
            press(page, "Tab", 9)
            self.assertGreaterEqual(page.value(gap), 0)


if __name__ == "__main__":
    unittest.main(verbosity=2)
