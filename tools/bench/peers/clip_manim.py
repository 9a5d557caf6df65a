"""The headline clip in Manim Community (Cairo renderer; needs no LaTeX)."""

import shutil
import sys
import tempfile

import av
import manim
import numpy as np
from common import (
    BOB_RADIUS,
    DT,
    LINK_WIDTH,
    PIVOT_RADIUS,
    Bytes,
    Doubles,
    Options,
    expose,
    joints,
    link_colour,
    parse_options,
    simulate,
    tensions,
)
from manim import config


class LongExposure(manim.Scene):
    def __init__(self, options: Options) -> None:
        super().__init__()
        self.options = options

    def construct(self) -> None:
        width, height = self.options.width, self.options.height
        seconds = self.options.frames / self.options.fps
        states = simulate(round(seconds / DT))
        points = joints(states, width, height)
        light = np.zeros((height, width), np.float32)
        unit = config.frame_height / 1080  # scene units per pixel of a 1080-line frame

        def place(pixel: Doubles) -> Doubles:
            x, y = (pixel - (width / 2, height / 2)) * config.frame_height / height
            return np.array([x, -y, 0.0])

        start = [place(p) for p in points[0]]
        stroke = 100 * LINK_WIDTH * unit
        links = [manim.Line(start[i], start[i + 1], stroke_width=stroke) for i in range(2)]
        pivot = manim.Dot(start[0], radius=PIVOT_RADIUS * unit, color="#999999")
        bobs = [manim.Dot(p, radius=BOB_RADIUS * unit) for p in start[1:]]

        # A new Text per frame costs a Pango run and an SVG file, so reuse ten digits.
        glyphs = manim.Text("t = 00.00 s 0123456789", font="DejaVu Sans Mono")
        glyphs.scale_to_fit_width(22 * 21.7 * unit).to_corner(manim.UL, buff=54 * unit)
        clock, digits = manim.VGroup(*glyphs[:8]), glyphs[8:]
        slots = [(clock[i], clock[i].get_center()) for i in (2, 3, 5, 6)]

        time, done = manim.ValueTracker(0), 0

        def update(_: object) -> None:
            nonlocal done
            step = round(time.get_value() / DT)
            # Manim has no additive blending, and an ImageMobject is resampled whole
            # every frame; painting the camera's background is the fast way in.
            expose(light, self.camera.background, points[done + 1 : step + 1, 2])
            done = step
            now = [place(p) for p in points[step]]
            for i, force in enumerate(tensions(*states[step])):
                links[i].put_start_and_end_on(now[i], now[i + 1])
                links[i].set_color(manim.ManimColor(link_colour(force)))
                bobs[i].move_to(now[i + 1])
            hundredths = round(time.get_value() * 100) % 10000
            for (slot, centre), digit in zip(slots, f"{hundredths:04d}", strict=True):
                slot.set_points(digits[int(digit)].points).move_to(centre)

        self.add(manim.VGroup(*links, pivot, *bobs, clock).add_updater(update))
        self.play(time.animate.set_value(seconds), run_time=seconds, rate_func=manim.linear)


def print_frames(scene: LongExposure) -> None:
    """Makes the scene print each frame too, converted as its own encoder converts it."""
    writer = scene.renderer.file_writer
    write_frame = writer.write_frame

    def tee(pixels: Bytes, *, repeat: int = 1) -> None:
        frame = av.VideoFrame.from_ndarray(pixels, format="rgba")
        sys.stdout.buffer.write(frame.to_ndarray(format="yuv420p").tobytes() * repeat)
        write_frame(pixels, repeat=repeat)

    writer.write_frame = tee


def main() -> None:
    options = parse_options(__doc__)
    with tempfile.TemporaryDirectory() as media:
        settings = {
            "pixel_width": options.width,
            "pixel_height": options.height,
            "frame_width": config.frame_height * options.width / options.height,
            "frame_rate": options.fps,
            "media_dir": media,
            "disable_caching": True,
            "progress_bar": "none",
            "verbosity": "ERROR",
        }
        with manim.tempconfig(settings):
            scene = LongExposure(options)
            if options.raw:
                print_frames(scene)
            scene.render()
            if not options.raw:
                shutil.move(scene.renderer.file_writer.movie_file_path, options.out)


if __name__ == "__main__":
    main()
