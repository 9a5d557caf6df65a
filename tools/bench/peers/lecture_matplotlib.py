"""The lecture clip in matplotlib: the pendulum, two live plots, readouts and captions."""

import matplotlib.pyplot as plt
import numpy as np
from common import DT, L1, L2, M1, M2, Doubles, G, parse_options, simulate, tensions
from figures import Stage, new_figure, point_size, save
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

THINNING = 8  # steps to a plotted point


def energies(states: Doubles) -> dict[str, Doubles]:
    a1, w1, a2, w2 = states.T
    v1, v2 = L1 * w1, L2 * w2
    kinetic = ((M1 + M2) * v1**2 + M2 * v2**2) / 2 + M2 * v1 * v2 * np.cos(a1 - a2)
    potential = -G * ((M1 + M2) * L1 * np.cos(a1) + M2 * L2 * np.cos(a2))
    return {"kinetic": kinetic, "potential": potential, "total": kinetic + potential}


def add_plot(
    figure: Figure, bottom: float, title: str, times: Doubles, series: dict[str, Doubles]
) -> list[tuple[Line2D, Doubles]]:
    axes = figure.add_axes((0.6, bottom, 0.37, 0.27), title=title, xlabel="$t$ (s)")
    curves = [(axes.plot(times, y, label=name)[0], y) for name, y in series.items()]
    axes.set(xlim=(0, times[-1]), ylim=axes.get_ylim())  # fixed by the whole curves
    axes.legend(loc="upper right", ncols=len(series), frameon=False)
    return curves


def main() -> None:
    options = parse_options(__doc__)
    steps, unit = options.steps, point_size(options)
    states = simulate(steps[-1])
    plotted = states[::THINNING]
    times = np.arange(len(plotted)) * THINNING * DT
    upper, lower = np.array([tensions(*state) for state in plotted]).T
    energy = energies(plotted)

    plt.style.use("dark_background")
    plt.rcParams["font.size"] = 22 * unit
    figure = new_figure(options)
    box = 0, round(0.11 * options.height), round(0.55 * options.width), round(0.74 * options.height)
    stage = Stage(figure, options, states, box)
    curves = add_plot(figure, 0.55, "Link force (N)", times, {"$T_1$": upper, "$T_2$": lower})
    curves += add_plot(figure, 0.16, "Energy (J)", times, energy)
    figure.text(0.03, 0.92, "Forces in a double pendulum", size=44 * unit)
    figure.text(0.03, 0.88, "Released from the horizontal", size=26 * unit, color="0.7")
    readouts = figure.text(0.97, 0.92, "", size=30 * unit, ha="right")
    caption = figure.text(0.5, 0.04, "", size=34 * unit, ha="center")

    def update(frame: int) -> None:
        t, point = frame / options.fps, steps[frame] // THINNING
        stage.show(steps[frame])
        for line, y in curves:
            line.set_data(times[: point + 1], y[: point + 1])
        readouts.set_text(f"t = {t:5.2f} s    K = {energy['kinetic'][point]:.2f} J")
        pull = f"The upper link pulls with {upper[point]:.0f} N"
        caption.set_text(pull if t < 5 else "The sum $E = K + U$ stays the same")

    save(figure, update, options)


if __name__ == "__main__":
    main()
