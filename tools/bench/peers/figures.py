"""What the two matplotlib peers share: the pendulum over its exposure, and saving a film."""

from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
from common import (
    BOB_RADIUS,
    LINK_WIDTH,
    PIVOT_RADIUS,
    Doubles,
    Options,
    expose,
    joints,
    link_colour,
    tensions,
)
from matplotlib.animation import FFMpegWriter, FuncAnimation
from matplotlib.figure import Figure

DPI = 128  # a power of two, so inches times dpi gives back the exact pixel size


def new_figure(options: Options) -> Figure:
    plt.switch_backend("Agg")
    size = options.width / DPI, options.height / DPI
    return plt.figure(figsize=size, dpi=DPI, facecolor="black")


def point_size(options: Options) -> float:
    """Points per pixel of a 1080-line frame."""
    return options.height / 1080 * 72 / DPI


class Stage:
    """The pendulum in a box of pixels, given from the figure's lower left corner."""

    def __init__(
        self, figure: Figure, options: Options, states: Doubles, box: tuple[int, int, int, int]
    ) -> None:
        left, bottom, width, height = box
        unit = point_size(options)
        self.states, self.done = states, 0
        self.points = joints(states, width, height)
        self.light = np.zeros((height, width), np.float32)
        self.picture = np.zeros((height, width, 4), np.uint8)  # RGBA bytes skip the colour map
        self.picture[..., 3] = 255
        self.image = figure.figimage(self.picture, left, bottom, origin="upper", zorder=-1)
        shares = np.divide(box, (options.width, options.height) * 2)
        axes = figure.add_axes(tuple(shares), xlim=(0, width), ylim=(height, 0))
        axes.set_axis_off()
        self.links = [
            axes.plot([], [], lw=LINK_WIDTH * unit, solid_capstyle="round")[0] for _ in range(2)
        ]
        axes.plot(*self.points[0, 0], "o", color="0.6", ms=2 * PIVOT_RADIUS * unit, mew=0)
        self.bobs = axes.plot([], [], "o", color="white", ms=2 * BOB_RADIUS * unit, mew=0)[0]

    def show(self, step: int) -> None:
        expose(self.light, self.picture, self.points[self.done + 1 : step + 1, 2])
        self.done = step
        self.image.set_data(self.picture)
        for i, force in enumerate(tensions(*self.states[step])):
            self.links[i].set_data(*self.points[step, i : i + 2].T)
            self.links[i].set_color(np.divide(link_colour(force), 255))
        self.bobs.set_data(*self.points[step, 1:].T)


def save(figure: Figure, update: Callable[[int], None], options: Options) -> None:
    # Without init_func, frame 0 would be drawn twice. Saving never blits.
    movie = FuncAnimation(figure, update, options.frames, init_func=list, cache_frame_data=False)
    codec, more = ("rawvideo", ["-f", "rawvideo"]) if options.raw else ("libx264", [])
    writer = FFMpegWriter(fps=options.fps, codec=codec, extra_args=["-pix_fmt", "yuv420p", *more])
    movie.save(options.out, writer=writer, dpi=DPI)
