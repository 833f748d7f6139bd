"""The eigenvalues of a Gram matrix, as the demos show them."""

import numpy as np
from matplotlib.axes import Axes

from helpers import gram, plots
from helpers.demos.kit.readout import number

EIGENVALUE_NOISE = 1e-13  # relative to the largest: about 10 n EPS, for the 30 points of a demo


def set_up_bars(ax: Axes, n: int, title: str) -> None:
    """Axes for n bars whose heights are scaled into [−1, 1]."""
    ax.set(xlim=(0.3, max(n, 1) + 0.7), ylim=(-1.1, 1.1), yticks=[-1, 0, 1], title=title)
    ax.axhline(0, color=plots.GREY, lw=1)
    ax.set_xticks(range(1, n + 1, 1 + n // 9))


def show_eigenvalues(ax: Axes, report: gram.Report) -> None:
    """Eigenvalues relative to the largest, with a flag under a negative one, however small."""
    heights = report.eigenvalues[::-1] / (np.abs(report.eigenvalues).max() or 1)
    plots.bars(ax, heights)
    if not report.is_psd:
        ax.plot(len(heights), max(heights[-1] - 0.15, -1), "^", color=plots.INK, markersize=7)


def extreme_eigenvalues(report: gram.Report) -> dict[str, str]:
    """The ends of the spectrum, with rounding noise in a PSD matrix shown as 0."""
    least, most = report.eigenvalues[[0, -1]]
    noise = report.is_psd and least < EIGENVALUE_NOISE * most
    return {"Largest eigenvalue": number(most), "Least eigenvalue": number(0 if noise else least)}
