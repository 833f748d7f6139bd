"""Demos for lesson 4: finding the support set, by hand and by the active-set method."""

import math
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from helpers import plots, svm
from helpers.datasets import blobs, five_points
from helpers.demos.kit.controls import step_buttons
from helpers.demos.kit.frame import Demo
from helpers.demos.kit.point_scenes import labelled, spaced
from helpers.demos.kit.pointer import Pointer
from helpers.demos.kit.readout import Readout, fraction, number
from helpers.demos.kit.scene import CannotDraw, Preset
from helpers.demos.margin import SvmScene, penalty_slider, with_own_points
from helpers.inputs import Array

MOST_NUMBERED = 20
MOST_ROWS, MOST_NAMED = 6, 4  # points in a table, and in a sentence
AROUND = [(r * math.sin(t), r * math.cos(t)) for r in (24, 38, 54) for t in np.arange(0, 6.2, 0.52)]
TAG: Any = {
    "ha": "center",
    "va": "center",
    "size": 9,
    "zorder": 6,
    "bbox": {"boxstyle": "round,pad=0.15", "fc": "white", "ec": plots.GREY, "lw": 0.6},
    "arrowprops": {"arrowstyle": "-", "lw": 0.8, "shrinkA": 0, "shrinkB": 3},
}
FIVE_NEGATIVES = [[-3.5, 1], [-2, -1.5], [-1, 1.5], [-3.5, -2], [0.5, -2]]
TEN_POINTS = [*FIVE_NEGATIVES, [4, 2], [1.5, 1], [3.5, -1], [1, 3], [5, 0]], [-1] * 5 + [1] * 5


class NumberedScene(SvmScene):
    """Points that the readout calls by their number, counted from 1."""

    label_height = 12

    def show_numbers(self, ax: Axes, named: Any) -> None:
        """Number every point, or in a crowd those that the readout names, each on a leader."""
        if len(self.X) <= MOST_NUMBERED:
            plots.name(ax, self.X, range(1, len(self.X) + 1), above=self.label_height)
            return
        taken = list(ax.transData.transform(self.X[named]) * 72 / ax.figure.dpi)
        corners = ax.bbox.get_points() * 72 / ax.figure.dpi + [[14, 8], [-14, -8]]
        for i, spot in dict(zip(named, taken, strict=True)).items():
            places = np.clip(spot + AROUND, *corners)
            gaps = (np.abs(places[:, None] - taken) / [27, 15]).max(axis=2).min(axis=1)
            taken.append(places[gaps.clip(max=1).argmax()])
            offset = tuple(taken[-1] - spot)
            ax.annotate(str(i + 1), tuple(self.X[i]), offset, textcoords="offset points", **TAG)

    def show_table(self, readout: Readout, alpha: Array, indices: Any) -> list[int]:
        """List the α of these points, and return those that there was room for."""
        rows = [[str(i + 1), "+" if self.y[i] > 0 else "−", fraction(alpha[i])] for i in indices]
        readout.tabulate(["Point", "y", "α"], rows, most=MOST_ROWS)
        if len(rows) <= MOST_ROWS:
            return list(indices)
        readout.table[-1][-1] = rows[-1][-1]  # all that are left out have α = C
        return list(indices[: MOST_ROWS - 1])

    def cross(self, ax: Axes, indices: Any) -> None:
        size = 260 * self.shrink
        plots.dots(ax, self.X[indices], marker="x", s=size, color=plots.INK, lw=1.2, zorder=5)


def pick_the_supports(X: Any = None, y: Any = None) -> Demo:
    """Guess the support set, solve its linear system, and see which condition fails."""
    four = [[0, 0], [3, 4], [-2, 0], [5, 5]], [-1, 1, -1, 1]
    mend = "Mend the guess, one point at a time."
    square = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [1, 1, -1, -1]
    presets = {
        "ten": labelled("Ten points", mend, TEN_POINTS, guess={0, 5}, telling=False),
        "five": labelled("Five points", "Start from nothing.", five_points(), guess=set()),
        "too_many": labelled("One too many", "A negative α asks to leave.", four, guess={0, 1, 2}),
        "square": labelled(
            "A square", "More than one guess is right.", square, guess={0, 3}, about=("X",)
        ),
    }
    return Demo(PickTheSupports(with_own_points(presets, X, y, guess=set())))


class PickTheSupports(NumberedScene):
    instruction = "Tap a point to put it in your guess, or to take it out. Rings mark the guess."
    alt = "Numbered points, a guess at the support set, and the line that the guess implies."
    advice = "No guess can be right until you move a point."
    guess: set[int]

    def load(self, preset: Preset) -> None:
        self.telling = True  # the first example keeps its faults to itself until the first tap
        super().load(preset)

    def tap(self, pointer: Pointer) -> None:
        if (i := self.picked(pointer)[1]) is not None:
            self.guess ^= {i}
            self.telling = True

    def draw(self, axes: list[Axes], readout: Readout) -> None:
        (ax,), chosen = axes, sorted(self.guess)
        self.fit(ax)
        self.show_points(ax)
        self.ring(ax, chosen)
        try:
            guess = svm.solve_support(self.X, self.y, chosen)
        except (svm.GuessError, svm.PrecisionError) as error:
            self.show_numbers(ax, chosen)
            raise CannotDraw(str(error)) from error
        plots.line(ax, guess.w, guess.b)
        readout.numbers = {
            "1/‖w‖": number(1 / float(np.linalg.norm(guess.w))),
            "Every α ≥ 0": "no" if len(guess.negative) else "yes",
            "Every y f(x) ≥ 1": "no" if len(guess.violated) else "yes",
        }
        named, faulty = (
            self.show_table(readout, guess.alpha, chosen),
            np.union1d(guess.negative, guess.violated),
        )
        if not len(faulty):
            readout.message = "Both conditions hold, so this is the SVM."
        elif not self.telling:
            readout.warn("This guess is wrong. Tap the point that you would add, or take out.")
        elif len(guess.negative):
            readout.warn(f"α < 0 at {_listed(guess.negative)}. Take one out of the guess.")
        else:
            margins = (self.y * (self.X @ guess.w + guess.b))[guess.violated]
            worst = np.sort(guess.violated[margins.argsort()[:MOST_NAMED]])
            named += worst.tolist()
            where = _listed(worst, more=len(margins) - len(worst))
            readout.warn(f"y f(x) < 1 at {where}. Put one into the guess.")
        if self.telling:
            self.cross(
                ax, faulty if len(faulty) <= MOST_NUMBERED else np.intersect1d(faulty, named)
            )
        self.show_numbers(ax, named)


def _listed(indices: Array, more: int = 0) -> str:
    names = ", ".join(str(i + 1) for i in indices)
    if more:
        return f"points {names} and {more} more"
    return f"points {names}" if len(indices) > 1 else f"point {names}"


def active_set_steps(X: Any = None, y: Any = None) -> Demo:
    """Go forward and back through the steps that the course's solver takes."""
    overlap = spaced(blobs(n=40, distance=2, seed=1), 0.95)
    presets = {
        "ten": labelled("Ten points", "Watch which points stay held.", TEN_POINTS),
        "five": labelled("Five points", "Compare with your work by hand.", five_points()),
        "soft": labelled("Soft margin", "Now an α can also stop at C.", overlap, C=1),
    }
    return Demo(ActiveSetSteps(with_own_points(presets, X, y)))


class ActiveSetSteps(NumberedScene):
    instruction = "Step through the solver, or drag a point. Rings mark those held on the margin."
    alt = "Numbered points and the solver's line at one step of the active-set method."
    advice = "Lower C, or move a point."
    label_height = 20
    incidental = ("step",)
    second_row = "step"

    def __init__(self, presets: dict[str, Preset]) -> None:
        step = widgets.IntSlider(2, min=0, max=2, description="Step")
        super().__init__(presets, C=penalty_slider(), step=step)
        self.buttons = step_buttons(step)

    def load(self, preset: Preset) -> None:
        self.controls["step"].max = self.defaults["step"]
        super().load(preset)

    def draw(self, axes: list[Axes], readout: Readout) -> None:
        (ax,) = axes
        model = self.fit(ax, C=self["C"])
        steps = svm.steps(self.X, self.y, C=self["C"])
        slider, last = self.controls["step"], len(steps) - 1
        at_the_end = slider.value == slider.max > self.defaults["step"]
        slider.max = last
        if at_the_end:
            slider.value = last
        step = steps[slider.value]

        self.show_alpha(ax, step.alpha, step.held)
        if step.w.any():
            plots.line(ax, step.w, step.b)
        readout.numbers = {
            "Step": f"{slider.value} of {last}",
            "Dual value": number(step.dual_value),
            "At the optimum": number(model.dual_value),
        }
        # Many α may be at C. The table may cut those short, but no others.
        at_C = np.setdiff1d(np.flatnonzero(step.alpha == self["C"]), step.held)
        others = np.setdiff1d(np.union1d(step.held, np.flatnonzero(step.alpha)), at_C)
        named = self.show_table(readout, step.alpha, [*others, *at_C])
        named += [] if step.index is None else [step.index]
        readout.message = self.story(step)
        if slider.value == last:
            readout.message += " No point violates its condition: this is the SVM."
        elif (violator := steps[slider.value + 1].entering) is not None:
            self.cross(ax, violator)
            readout.message += f" Next the solver works on point {violator + 1}, marked ×."
            named.append(violator)
        self.show_numbers(ax, named)

    def story(self, step: svm.Step) -> str:
        if step.index is None:
            return "Every α starts at 0."
        point, bound = step.index + 1, "C" if step.alpha[step.index] else "0"
        return {
            "joins": f"Point {point} reaches the margin, and is held there.",
            "leaves": f"Point {point} is let go, because its α has reached {bound}.",
            "bound": f"Point {point} stops short of the margin, because its α has reached {bound}.",
        }[step.event]
