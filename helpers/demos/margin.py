"""Demos for lesson 4: the margin of a line, and the SVM at play."""

import math
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from helpers import datasets, kernels, plots, svm
from helpers.demos.kit.frame import Demo
from helpers.demos.kit.point_scenes import (
    LabelledScene,
    label_tools,
    labelled,
    spaced,
    with_own_data,
)
from helpers.demos.kit.readout import Readout, number, vector
from helpers.demos.kit.scene import Mover, Pointer, Preset, choice
from helpers.inputs import Array

PENALTIES = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 1000, math.inf]
# A Gaussian kernel separates any labels, but past this α a frame would take many seconds.
GAUSSIAN_CAP = 1e6


class SvmScene(LabelledScene):
    """A scene that fits an SVM to its points."""

    advice = "Choose another example."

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
            raise ValueError(f"{reason} {self.advice}") from error
        except ValueError:
            self.show_points(ax)
            raise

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
    trap += [[3, -0.3], [4, -1], [3.2, -2]]
    presets = {
        "Two clouds": labelled(
            "Only the nearest points count.", spaced(datasets.blobs(n=28, seed=5))
        ),
        "Five points": labelled("The best band touches three points.", datasets.five_points()),
        "The means mislead": labelled(
            "Halfway between the two means is not the answer.", (trap, [1] * 5 + [-1] * 5)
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
        self.handles = (low + high) / 2 + spans * np.array([[-0.04, -0.4], [0.04, 0.4]])

    def grab(self, pointer: Pointer) -> Mover | None:
        i, before, origin = pointer.nearest(0, self.handles), self.handles.copy(), pointer.at(0)

        def move(to: Pointer) -> None:
            if i is not None:
                self.handles[i] = to.at(0)
                return
            low, high = to.axes[0].viewLim.get_points()
            room = low - before.min(axis=0), high - before.max(axis=0)
            self.handles = before + np.clip(to.at(0) - origin, *room)

        return move

    def draw(self, axes: list[Axes], readout: Readout) -> None:
        (ax,) = axes
        best = self.fit(ax)
        self.show_points(ax)
        plots.dots(ax, self.handles, s=130, marker="D", color=plots.INK, ec="white", zorder=5)
        if self["reveal"]:
            plots.line(ax, best.w, best.b, shade=False, color=plots.ACCENT)
        along = self.handles[1] - self.handles[0]
        if not along.any():
            raise ValueError("The two handles coincide. Pull them apart to get a line.")
        along /= np.linalg.norm(along)
        v = np.array([along[1], -along[0]])
        distances = self.y * ((self.X - self.handles[0]) @ v)
        if np.sign(distances).sum() < 0:  # name the sides in the way that gets more points right
            v, distances = -v, -distances
        margin = distances.min()

        plots.line(ax, v, -v @ self.handles[0], margins=False)
        plots.circle(ax, self.X[distances <= max(margin * 1.001, 0)])
        readout.numbers = {"Your margin": number(margin), "Best margin": number(best.margin)}
        if margin <= 0:
            readout.warn("The ringed points are on the wrong side, so there is no margin yet.")
            return
        far = np.hypot(*ax.viewLim.size) * along
        band = self.handles[0] + [far + margin * v, far - margin * v, -far - margin * v]
        band = np.vstack([band, self.handles[0] - far + margin * v])
        ax.add_patch(Polygon(band, facecolor="white", edgecolor=plots.INK, ls="--", zorder=1))
        readout.numbers["Your score"] = f"{margin / best.margin:.1%}"
        close = margin > 0.98 * best.margin
        readout.message = "All but optimal." if close else "Move away from the ringed point."


def svm_playground(X: Any = None, y: Any = None) -> Demo:
    """Drag, add and delete points, and watch the SVM follow, for any C and several kernels."""
    clouds = spaced(datasets.blobs(n=28, seed=5))
    stray = np.vstack([clouds[0], [-1.1, 0.2]]), np.append(clouds[1], 1)
    overlap = spaced(datasets.blobs(n=60, distance=2, seed=1))
    presets = {
        "Separable": labelled("Drag a plain point, then a ringed one.", clouds),
        "An outlier": labelled("One point rules the hard margin. Lower C.", stray),
        "Overlap": labelled("Raise C, all the way to ∞.", overlap, C=1),
        "XOR": labelled("Compare the linear kernel.", datasets.xor(), kernel="degree 2"),
        "Eight points": labelled(
            "Degree 2 can put all eight on the margin.", datasets.eight_points(), kernel="degree 2"
        ),
        "Moons": labelled(
            "Compare the two Gaussians.",
            spaced(datasets.moons(n=50), 0.4),
            kernel="wide Gaussian",
            C=10,
        ),
    }
    return Demo(Playground(with_own_data(presets, X, y)))


def kernel_menu(spread: float) -> dict[str, kernels.Kernel]:
    """The playground's kernels, with the Gaussians sized to points `spread` apart at most."""
    return {
        "linear": kernels.Linear(),
        "degree 2": kernels.Polynomial(degree=2),
        "degree 3": kernels.Polynomial(degree=3),
        "wide Gaussian": kernels.Gaussian(gamma=float(f"{15 / spread**2:.1g}")),
        "narrow Gaussian": kernels.Gaussian(gamma=float(f"{200 / spread**2:.1g}")),
    }


class Playground(SvmScene):
    instruction = "Drag a point, or tap to add one. Rings mark support vectors; size shows α."
    alt = "Two classes with the SVM's boundary, margin lines and support vectors."
    advice = "Lower C, or move a point."

    def __init__(self, presets: dict[str, Preset]) -> None:
        kernel = choice("Kernel", kernel_menu(1))
        super().__init__(presets, tool=label_tools(), kernel=kernel, C=penalty_slider())

    def load(self, preset: Preset) -> None:
        super().load(preset)
        self.model: svm.Model | None = None
        self.kernels = kernel_menu(np.ptp(self.home, axis=0).max() or 1)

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
            raise ValueError(f"{reason} {self.advice}")
        return self.model

    def draw(self, axes: list[Axes], readout: Readout) -> None:
        (ax,), kernel = axes, self.kernels[self["kernel"]]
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
        if isinstance(kernel, kernels.Gaussian):
            readout.numbers["γ"] = number(kernel.gamma)
        if model.margin == math.inf:
            readout.warn("w = 0: no boundary does better here than a constant answer.")
