"""Demos for lesson 4: the margin of a line, the SVM at play, and finding the support set."""

import math
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from helpers import kernels, plots, svm
from helpers.datasets import blobs, eight_points, five_points, moons, xor
from helpers.demos.kit.controls import choice, step_buttons
from helpers.demos.kit.frame import Demo
from helpers.demos.kit.kernel_menu import kernel_labels, kernel_menu
from helpers.demos.kit.point_scenes import LabelledScene, labelled, spaced, with_own_data
from helpers.demos.kit.pointer import Handle, Pointer
from helpers.demos.kit.readout import Readout, fraction, number, vector
from helpers.demos.kit.scene import CannotDraw, Preset
from helpers.inputs import Array

PENALTIES = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 1000, math.inf]
# A Gaussian kernel separates any labels, but past this α a frame would take many seconds.
GAUSSIAN_CAP = 1e6
AS_NEAR = 1.001  # a point within this factor of the nearest one looks just as near to the line
ALL_BUT_OPTIMAL = 0.98  # the share of the best margin that a careful drag reaches
MOST_NUMBERED = 20
CLOUDS = spaced(blobs(n=28, seed=5))
FIVE_NEGATIVES = [[-3.5, 1], [-2, -1.5], [-1, 1.5], [-3.5, -2], [0.5, -2]]
TEN_POINTS = [*FIVE_NEGATIVES, [4, 2], [1.5, 1], [3.5, -1], [1, 3], [5, 0]], [-1] * 5 + [1] * 5


class SvmScene(LabelledScene):
    """A scene that fits an SVM to its points."""

    advice = "Choose another example."
    tools: tuple[str, ...] = ()

    def load(self, preset: Preset) -> None:
        spans = np.ptp(preset.state["X"], axis=0)
        self.unit = 10.0 ** round(math.log10(min(spans[spans > 0], default=5) / 5))
        if "C" in self.controls:
            self.scale_penalties(self.unit)
        super().load(preset)

    def scale_penalties(self, unit: float) -> None:
        """C is in units of 1/length², so its range follows the length. The handle stays put."""
        slider, index = self.controls["C"], self.controls["C"].index
        options = tuple((number(C / unit**2), C / unit**2) for C in PENALTIES)
        if options != slider.options:
            slider.options = options
            slider.index = index

    def fit(self, ax: Axes, **options: Any) -> svm.Model:
        """The model. If there is none, draw why and stop the frame with a sentence."""
        self.need_both_classes(ax)
        try:
            return svm.fit(self.X, self.y, **options)
        except svm.NotSeparableError as error:
            self.show_points(ax)
            if options.get("kernel", kernels.Linear()) == kernels.Linear():
                plots.hulls(ax, self.X, self.y, error.weights)
                reason = "No line separates the classes: the star lies in both convex hulls."
            else:
                plots.circle(ax, self.X[error.weights > 0])
                reason = "Not separable: in feature space, the hulls of the ringed points meet."
            raise CannotDraw(f"{reason} {self.advice}") from error
        except svm.PrecisionError as error:
            self.show_points(ax)
            raise CannotDraw(str(error)) from error

    def show_alpha(self, ax: Axes, alpha: Array, ringed: Any) -> None:
        """The points, with marker area growing with α."""
        largest = 70 + 800 / max(int(np.count_nonzero(alpha)), 4)
        areas = 45 + (largest - 45) * np.abs(alpha) / (np.abs(alpha).max() or 1)
        self.show_points(ax, areas)
        plots.circle(ax, self.X[ringed], areas=areas[ringed])


def penalty_slider() -> widgets.SelectionSlider:
    return widgets.SelectionSlider(options=PENALTIES, value=math.inf, description="C")


def beat_the_svm(X: Any = None, y: Any = None) -> Demo:
    """Draw the line with the widest margin that you can, then compare it with the SVM's."""
    trap = [[-4, 1], [-3, 0.4], [-2, 1.5], [-3.2, 2], [1.5, 1.1], [-1.5, -1.1], [2.2, -1.4]]
    means = [*trap, [3, -0.3], [4, -1], [3.2, -2]], [1] * 5 + [-1] * 5
    presets = {
        "clouds": labelled("Two clouds", "Only the nearest points count.", CLOUDS),
        "five": labelled("Five points", "The best band touches three points.", five_points()),
        "means": labelled(
            "The means mislead", "Halfway between the two means is not the answer.", means
        ),
    }
    reveal = widgets.ToggleButton(description="Reveal the best line")
    return Demo(BeatTheSvm(with_own_data(presets, X, y), reveal=reveal))


class BeatTheSvm(SvmScene):
    instruction = "Drag a handle to turn the line, or elsewhere to shift it. Widen the empty band."
    alt = "Two classes and a movable line, with the empty band around it."

    def load(self, preset: Preset) -> None:
        super().load(preset)
        low, high = self.home.min(axis=0), self.home.max(axis=0)
        spans = np.where(high > low, high - low, (high - low).max() / 2 or 1)
        self.ends = (low + high) / 2 + spans * np.array([[-0.04, -0.4], [0.04, 0.4]])

    def handles(self) -> list[Handle]:
        before = self.ends.copy()

        def turn(i: int, to: Pointer) -> None:
            self.ends[i] = to.at(0)

        def shift(to: Pointer) -> None:
            low, high = to.axes[0].viewLim.get_points()
            room = low - before.min(axis=0), high - before.max(axis=0)
            self.ends = before + np.clip(to.at(0) - to.start.at(0), *room)

        return [
            Handle("Handle 1", 0, before[0], partial(turn, 0), "diamond"),
            Handle("Handle 2", 0, before[1], partial(turn, 1), "diamond"),
            Handle("The whole line", 0, before.mean(axis=0), shift, "none", anywhere=True),
        ]

    def draw(self, axes: list[Axes], readout: Readout) -> None:
        (ax,) = axes
        best = self.fit(ax)
        self.show_points(ax)
        plots.dots(ax, self.ends, s=130, marker="D", color=plots.INK, ec="white", zorder=5)
        if self["reveal"]:
            plots.line(ax, best.w, best.b, shade=False, color=plots.ACCENT)
        along = self.ends[1] - self.ends[0]
        if not along.any():
            raise CannotDraw("The two handles coincide. Pull them apart to get a line.")
        along /= np.linalg.norm(along)
        v = np.array([along[1], -along[0]])
        distances = self.y * ((self.X - self.ends[0]) @ v)
        if np.sign(distances).sum() < 0:  # name the sides in the way that gets more points right
            v, distances = -v, -distances
        margin = distances.min()

        plots.line(ax, v, -v @ self.ends[0], margins=False)
        plots.circle(ax, self.X[distances <= max(margin * AS_NEAR, 0)])
        readout.numbers = {"Your margin": number(margin), "Best margin": number(best.margin)}
        if margin <= 0:
            readout.warn("The ringed points are on the wrong side, so there is no margin yet.")
            return
        far = np.hypot(*ax.viewLim.size) * along
        band = self.ends[0] + [far + margin * v, far - margin * v, -far - margin * v]
        band = np.vstack([band, self.ends[0] - far + margin * v])
        ax.add_patch(Polygon(band, facecolor="white", edgecolor=plots.INK, ls="--", zorder=1))
        readout.numbers["Your score"] = f"{margin / best.margin:.1%}"
        close = margin > ALL_BUT_OPTIMAL * best.margin
        readout.message = "All but optimal." if close else "Move away from the ringed point."


def svm_playground(X: Any = None, y: Any = None) -> Demo:
    """Drag, add and delete points, and watch the SVM follow, for any C and several kernels."""
    stray = np.vstack([CLOUDS[0], [-1.1, 0.2]]), np.append(CLOUDS[1], 1)
    overlap = spaced(blobs(n=60, distance=2, seed=1))
    bent = spaced(moons(n=50), 0.4)
    presets = {
        "separable": labelled("Separable", "Drag a plain point, then a ringed one.", CLOUDS),
        "outlier": labelled("An outlier", "One point rules the hard margin. Lower C.", stray),
        "overlap": labelled("Overlap", "Raise C, all the way to ∞.", overlap, C=1),
        "xor": labelled("XOR", "Compare the linear kernel.", xor(), kernel="degree_2"),
        "eight": labelled(
            "Eight points",
            "Degree 2 can put all eight on the margin.",
            eight_points(),
            kernel="degree_2",
        ),
        "moons": labelled("Moons", "Compare the two Gaussians.", bent, kernel="wide", C=10),
    }
    kernel = choice("Kernel", kernel_labels("linear", "degree_2", "degree_3", "wide", "narrow"))
    return Demo(Playground(with_own_data(presets, X, y), kernel=kernel, C=penalty_slider()))


class Playground(SvmScene):
    instruction = "Drag a point, or tap to add one. Rings mark support vectors; size shows α."
    alt = "Two classes with the SVM's boundary, margin lines and support vectors."
    advice = "Lower C, or move a point."
    tools = LabelledScene.tools

    def load(self, preset: Preset) -> None:
        super().load(preset)
        self.model: svm.Model | None = None
        self.menu = kernel_menu(*(float(f"{c / self.spread**2:.1g}") for c in (15, 200)))

    def refit(self, ax: Axes, kernel: kernels.Kernel) -> svm.Model:
        """The model. If no α reaches the cap on C, the cap has changed nothing."""
        gaussian = isinstance(kernel, kernels.Gaussian)
        self.scale_penalties(1 if gaussian else self.unit)  # its feature vectors have length 1
        cap = GAUSSIAN_CAP if gaussian else math.inf
        self.model = self.fit(ax, C=min(self["C"], cap), kernel=kernel, start=self.model)
        if (capped := self.model.alpha >= cap).any():
            self.show_points(ax)
            plots.circle(ax, self.X[capped])
            reason = f"No margin is wide enough to draw: α reaches {cap:,.0f} at the ringed points."
            raise CannotDraw(f"{reason} {self.advice}")
        return self.model

    def draw(self, axes: list[Axes], readout: Readout) -> None:
        (ax,), (_, kernel) = axes, self.menu[self["kernel"]]
        model = self.refit(ax, kernel)
        linear = kernel == kernels.Linear()
        self.show_alpha(ax, model.alpha, model.support)
        plots.boundary(ax, model.decision_function, resolution=2 if linear else 70)
        readout.numbers = {
            "Margin 1/‖w‖": number(model.margin),
            "Primal value": number(model.primal_value),
            "Dual value": number(model.dual_value),
            "Support vectors": f"{len(model.support)} of {len(self.X)}",
            "Largest α": number(model.alpha.max()),
            "Total slack Σξ": number(model.slack.sum()),
            "Mistakes": str((model.predict(self.X) != self.y).sum()),
        }
        if linear:
            readout.numbers |= {"w": vector(model.w.tolist()), "b": number(model.b, 3)}
        elif isinstance(kernel, kernels.Gaussian):
            readout.numbers["γ"] = number(kernel.gamma)
        if model.margin == math.inf:
            readout.warn("w = 0: no boundary does better here than a constant answer.")


class NumberedScene(SvmScene):
    """Points that the readout calls by their number, counted from 1."""

    label_height = 12

    def show_numbers(self, ax: Axes, needed: Any) -> None:
        shown = np.arange(len(self.X)) if len(self.X) <= MOST_NUMBERED else np.array(needed, int)
        if len(shown):
            plots.name(ax, self.X[shown], (shown + 1).tolist(), above=self.label_height)

    def show_table(self, readout: Readout, alpha: Array, indices: Any) -> None:
        rows = [[str(i + 1), "+" if self.y[i] > 0 else "−", fraction(alpha[i])] for i in indices]
        readout.tabulate(["Point", "y", "α"], rows, most=6)

    def cross(self, ax: Axes, indices: Any) -> None:
        plots.dots(ax, self.X[indices], marker="x", s=260, color=plots.INK, lw=1.2, zorder=5)


def _listed(indices: Array) -> str:
    names = ", ".join(str(i + 1) for i in indices[:6]) + (", …" if len(indices) > 6 else "")
    return f"point{'s' if len(indices) > 1 else ''} {names}"


def pick_the_supports(X: Any = None, y: Any = None) -> Demo:
    """Guess the support set, solve its linear system, and see which condition fails."""
    four = [[0, 0], [3, 4], [-2, 0], [5, 5]], [-1, 1, -1, 1]
    square = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [1, 1, -1, -1]
    presets = {
        "ten": labelled(
            "Ten points", "Mend the guess, one point at a time.", TEN_POINTS, guess={0, 5}
        ),
        "five": labelled("Five points", "Start from nothing.", five_points(), guess=set()),
        "too_many": labelled("One too many", "A negative α asks to leave.", four, guess={0, 1, 2}),
        "square": labelled("A square", "More than one guess is right.", square, guess={0, 3}),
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
        try:
            guess = svm.solve_support(self.X, self.y, chosen)
        except svm.GuessError as error:
            raise CannotDraw(str(error)) from error
        plots.line(ax, guess.w, guess.b)
        self.cross(ax, np.union1d(guess.negative, guess.violated))
        readout.numbers = {
            "1/‖w‖": number(1 / float(np.linalg.norm(guess.w))),
            "Every α ≥ 0": "no" if len(guess.negative) else "yes",
            "Every y f(x) ≥ 1": "no" if len(guess.violated) else "yes",
        }
        self.show_table(readout, guess.alpha, chosen)
        if len(guess.negative):
            readout.warn(f"α < 0 at {_listed(guess.negative)}. Take one out of the guess.")
        elif len(guess.violated):
            readout.warn(f"y f(x) < 1 at {_listed(guess.violated)}. Put one into the guess.")
        else:
            readout.message = "Both conditions hold, so this is the SVM."


def active_set_steps(X: Any = None, y: Any = None) -> Demo:
    """Go forward and back through the steps that the course's solver takes."""
    overlap = spaced(blobs(n=40, distance=2, seed=1), 0.95)
    presets = {
        "ten": labelled("Ten points", "Watch which points stay held.", TEN_POINTS),
        "five": labelled("Five points", "Compare with your work by hand.", five_points()),
        "soft": labelled("Soft margin", "Now an α can also stop at C.", overlap, C=1),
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
        self.show_numbers(ax, step.held)
        if step.w.any():
            plots.line(ax, step.w, step.b)
        readout.numbers = {
            "Step": f"{slider.value} of {last}",
            "Dual value": number(step.dual_value),
            "At the optimum": number(model.dual_value),
        }
        self.show_table(readout, step.alpha, np.flatnonzero(step.alpha))
        readout.message = self.story(step)
        if slider.value == last:
            readout.message += " No point violates its condition: this is the SVM."
        elif (violator := steps[slider.value + 1].entering) is not None:
            self.cross(ax, violator)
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
