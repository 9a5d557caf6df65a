"""The headline clip the usual way: matplotlib's FuncAnimation and FFMpegWriter."""

from common import parse_options, simulate
from figures import Stage, new_figure, point_size, save


def main() -> None:
    options = parse_options(__doc__)
    steps = options.steps
    figure = new_figure(options)
    stage = Stage(figure, options, simulate(steps[-1]), (0, 0, options.width, options.height))
    size = 36 * point_size(options)
    clock = figure.text(0.03, 0.95, "", color="white", va="top", family="monospace", size=size)

    def update(frame: int) -> None:
        stage.show(steps[frame])
        clock.set_text(f"t = {frame / options.fps:5.2f} s")

    save(figure, update, options)


if __name__ == "__main__":
    main()
