"""Demos for lesson 4: finding the support set, by hand and by the active-set method."""

from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from helpers import datasets, plots, svm
from helpers.demos.kit.frame import Demo
from helpers.demos.kit.point_scenes import labelled, spaced, with_own_data
from helpers.demos.kit.readout import Readout, fraction, number
from helpers.demos.kit.scene import Pointer, Preset, stepper
from helpers.demos.margin import SvmScene, penalty_slider
from helpers.inputs import Array

MOST_NUMBERED = 20


class NumberedScene(SvmScene):
    """Points that the readout calls by their number, counted from 1."""

    label_height = 12

    def show_numbers(self, ax: Axes, needed: Any) -> None:
        shown = np.arange(len(self.X)) if len(self.X) <= MOST_NUMBERED else np.array(needed, int)
        if len(shown):
            plots.name(ax, self.X[shown], (shown + 1).tolist(), above=self.label_height)

    def alpha_table(self, alpha: Array, indices: Any) -> list[list[str]]:
        rows = [[str(i + 1), "+" if self.y[i] > 0 else "−", fraction(alpha[i])] for i in indices]
        if len(rows) > 6:
            rows[5:] = [[f"{len(rows) - 5} more", "", ""]]
        return [["Point", "y", "α"], *rows] if rows else []


def _listed(indices: Array) -> str:
    names = ", ".join(str(i + 1) for i in indices[:6]) + (", …" if len(indices) > 6 else "")
    return f"point{'s' if len(indices) > 1 else ''} {names}"


def _ten_points() -> tuple[Any, Any]:
    negatives = [[-3.5, 1], [-2, -1.5], [-1, 1.5], [-3.5, -2], [0.5, -2]]
    positives = [[4, 2], [1.5, 1], [3.5, -1], [1, 3], [5, 0]]
    return negatives + positives, [-1] * 5 + [1] * 5


def pick_the_supports(X: Any = None, y: Any = None) -> Demo:
    """Guess the support set, solve its linear system, and see which condition fails."""
    square = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [1, 1, -1, -1]
    presets = {
        "Ten points": labelled("Mend the guess, one point at a time.", _ten_points(), guess={0, 5}),
        "Five points": labelled("Start from nothing.", datasets.five_points(), guess=set()),
        "One too many": labelled(
            "A negative α asks to leave.",
            ([[0, 0], [3, 4], [-2, 0], [5, 5]], [-1, 1, -1, 1]),
            guess={0, 1, 2},
        ),
        "A square": labelled("More than one guess is right.", square, guess={0, 3}),
    }
    return Demo(PickTheSupports(with_own_data(presets, X, y, guess=set())))


class PickTheSupports(NumberedScene):
    instruction = "Tap a point to put it in your guess, or to take it out. Rings mark the guess."
    alt = "Numbered points, a guess at the support set, and the line that the guess implies."
    advice = "No guess can be right until you move a point."
    guess: set[int]

    def tap(self, pointer: Pointer) -> None:
        if (i := self.picked(pointer)[1]) is not None:
            self.guess ^= {i}

    def draw(self, axes: list[Axes], readout: Readout) -> None:
        (ax,), chosen = axes, sorted(self.guess)
        self.fit(ax)
        self.show_points(ax)
        plots.circle(ax, self.X[chosen])
        self.show_numbers(ax, chosen)
        guess = svm.solve_support(self.X, self.y, chosen)
        plots.line(ax, guess.w, guess.b)
        faulty = self.X[np.union1d(guess.negative, guess.violated)]
        plots.dots(ax, faulty, marker="x", s=260, color=plots.INK, lw=1.2, zorder=5)
        readout.numbers = {
            "1/‖w‖": number(1 / float(np.linalg.norm(guess.w))),
            "Every α ≥ 0": "no" if len(guess.negative) else "yes",
            "Every y f(x) ≥ 1": "no" if len(guess.violated) else "yes",
        }
        readout.table = self.alpha_table(guess.alpha, chosen)
        if len(guess.negative):
            readout.warn(f"α < 0 at {_listed(guess.negative)}. Take one out of the guess.")
        elif len(guess.violated):
            readout.warn(f"y f(x) < 1 at {_listed(guess.violated)}. Put one into the guess.")
        else:
            readout.message = "Both conditions hold, so this is the SVM."


def active_set_steps(X: Any = None, y: Any = None) -> Demo:
    """Go forward and back through the steps that the course's solver takes."""
    presets = {
        "Ten points": labelled("Watch which points stay held.", _ten_points()),
        "Five points": labelled("Compare with your work by hand.", datasets.five_points()),
        "Soft margin": labelled(
            "Now an α can also stop at C.",
            spaced(datasets.blobs(n=40, distance=2, seed=1), 0.95),
            C=1,
        ),
    }
    return Demo(ActiveSetSteps(with_own_data(presets, X, y)))


class ActiveSetSteps(NumberedScene):
    instruction = "Step through the solver, or drag a point. Rings mark those held on the margin."
    alt = "Numbered points and the solver's line at one step of the active-set method."
    advice = "Lower C, or move a point."
    label_height = 20
    second_row = "step"

    def __init__(self, presets: dict[str, Preset]) -> None:
        step = widgets.IntSlider(2, min=0, max=2, description="Step")
        super().__init__(presets, C=penalty_slider(), step=step)
        stepper(self, "step")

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

        self.show_alpha(ax, step.alpha, step.free)
        self.show_numbers(ax, step.free)
        if step.w.any():
            plots.line(ax, step.w, step.b)
        readout.numbers = {
            "Step": f"{slider.value} of {last}",
            "Dual value": number(step.dual_value),
            "At the optimum": number(model.dual_value),
        }
        readout.table = self.alpha_table(step.alpha, np.flatnonzero(step.alpha))
        readout.message = self.story(step)
        if slider.value == last:
            readout.message += " No point violates its condition: this is the SVM."
        elif (violator := steps[slider.value + 1].entering) is not None:
            plots.dots(ax, self.X[violator], marker="x", s=260, color=plots.INK, lw=1.2, zorder=5)
            readout.message += f" Next the solver works on point {violator + 1}, marked ×."

    def story(self, step: svm.Step) -> str:
        if step.index is None:
            return "Every α starts at 0."
        point, bound = f"Point {step.index + 1}", "C" if step.alpha[step.index] else "0"
        return {
            "joins": f"{point} reaches the margin, and is held there.",
            "leaves": f"{point} is let go, because its α has reached {bound}.",
            "bound": f"{point} stops short of the margin, because its α has reached {bound}.",
        }[step.event]
