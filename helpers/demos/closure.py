"""Demos for lesson 1: feature space, and the rules that build kernels."""

import operator
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, product
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from helpers import datasets, gram, kernels, plots, svm
from helpers.demos.kit.eigenvalues import extreme_eigenvalues, set_up_bars, show_spectrum
from helpers.demos.kit.frame import Demo
from helpers.demos.kit.point_scenes import (
    OWN,
    LabelledScene,
    SampleScene,
    label_tools,
    labelled,
    own_points,
    with_own_data,
)
from helpers.demos.kit.readout import Readout, number
from helpers.demos.kit.scene import Mover, Pointer, Preset, choice
from helpers.inputs import Array

HEIGHTS: dict[str, Callable[[Array, Array], Array]] = {
    "x₁² + x₂²": lambda x1, x2: x1**2 + x2**2,
    "x₁x₂": lambda x1, x2: x1 * x2,
    "x₁²": lambda x1, x2: x1**2,
}
CUBE = np.array(list(product([-1.0, 1.0], repeat=3)))
EDGES = np.array([(a, b) for a, b in combinations(CUBE, 2) if (a != b).sum() == 1])


def lift(X: Any = None, y: Any = None) -> Demo:
    """Points that no line separates, lifted into three dimensions where a plane may."""
    presets = {
        "Rings": labelled("One class surrounds the other.", datasets.rings(n=28)),
        "XOR": labelled("The bowl fails here. Try each third feature.", datasets.xor()),
        "Eight points": labelled(
            "Only the distance from the vertical axis matters.",
            datasets.eight_points(),
            third="x₁²",
        ),
    }
    return Demo(Lift(with_own_data(presets, X, y)))


class Lift(LabelledScene):
    instruction = "Drag the points on the left. Drag the box on the right to turn it."
    alt = "Two classes in the plane, and the same points lifted into three dimensions."

    def __init__(self, presets: dict[str, Preset]) -> None:
        height = widgets.FloatSlider(1, min=0, max=1, step=0.05, description="Lift")
        super().__init__(
            presets, third=choice("Third feature", HEIGHTS), height=height, tool=label_tools()
        )

    def load(self, preset: Preset) -> None:
        super().load(preset)
        self.angles = np.array([0.5, 0.3])  # azimuth and elevation
        self.standardised = preset is self.presets.get(OWN)
        self.centre = self.home.mean(axis=0) if self.standardised else np.zeros(2)
        spread = self.home.std(axis=0) if self.standardised else np.ones(2)
        self.unit = np.where(spread > 0, spread, spread.max() or 1)

    def set_up(self, figure: Figure) -> None:
        flat, space = figure.subplots(1, 2, width_ratios=[5, 6])
        plots.plane(flat, self.home, shape=0.8, pad=0.1)
        flat.set_title("The plane")
        space.set(xlim=(-1.5, 1.5), ylim=(-1.75, 1.75), aspect=1, title="Feature space")
        space.set_axis_off()

    def features(self, X: Array) -> Array:
        x1, x2 = ((X - self.centre) / self.unit).T
        return np.column_stack([x1, x2, HEIGHTS[self["third"]](x1, x2)])

    def grab(self, pointer: Pointer) -> Mover | None:
        if not pointer.over(1):
            return super().grab(pointer)
        origin, start = pointer.pixel, self.angles

        def turn(to: Pointer) -> None:
            azimuth, elevation = start + (to.pixel - origin) * [1, -1] / 200
            self.angles = np.array([azimuth, np.clip(elevation, -np.pi / 2, np.pi / 2)])

        return turn

    def camera(self) -> Array:
        """Rows: the directions of right, up and towards the viewer."""
        (cos_a, cos_e), (sin_a, sin_e) = np.cos(self.angles), np.sin(self.angles)
        right, away = np.array([cos_a, -sin_a, 0]), np.array([sin_a, cos_a, 0])
        up = np.array([0, 0, 1])
        return np.array([right, cos_e * up + sin_e * away, sin_e * up - cos_e * away])

    def draw(self, axes: list[Axes], readout: Readout) -> None:
        flat, space = axes
        self.need_both_classes(flat)
        self.show_points(flat)
        lifted = self.features(self.X)
        model = separator(lifted, self.y)
        readout.numbers = {
            "φ(x)": f"(x₁, x₂, {self['third']})",
            "A line separates": "yes" if separator(self.X, self.y) else "no",
            "A plane separates": "yes" if model else "no",
            "Plane to nearest point": number(model.margin, 3) if model else "–",
        }
        if self.standardised:
            readout.note += " Each column is standardised before the lift."
        if model:
            plots.boundary(flat, lambda X: model.decision_function(self.features(X)), margins=False)
            readout.message = "The curve on the left is where the plane cuts the lifted sheet."
        else:
            readout.warn("No plane separates these. Try another third feature, or move a point.")
        self.draw_space(space, flat, lifted, model)

    def draw_space(self, ax: Axes, flat: Axes, lifted: Array, model: svm.Model | None) -> None:
        x1, x2 = np.linspace(*flat.get_xlim(), 17), np.linspace(*flat.get_ylim(), 17)
        sheet = self.features(np.array(list(product(x1, x2))))
        middle, half = (sheet.max(axis=0) + sheet.min(axis=0)) / 2, np.ptp(sheet, axis=0) / 2
        camera, height = self.camera(), self["height"]

        def seen(in_cube: Array) -> Array:
            return (in_cube * [1, 1, height] - [0, 0, 1 - height]) @ camera[:2].T

        mesh = seen((sheet - middle) / half).reshape(17, 17, 2)
        threads = [*mesh[::2], *mesh.swapaxes(0, 1)[::2]]
        ax.add_collection(LineCollection(threads, colors="#bbbbbb", lw=0.6, zorder=1))
        ax.add_collection(LineCollection(list(EDGES @ camera[:2].T), colors="#dddddd", zorder=0))

        in_front = np.ones(len(lifted), dtype=bool)
        if model and height > 0:
            normal = model.w * half
            cut = seen(slice_of_cube(normal, model.w @ middle + model.b))
            cut = cut[np.argsort(np.arctan2(*(cut - cut.mean(axis=0)).T))]
            ax.add_patch(Polygon(cut, fc=(plots.ACCENT, 0.2), ec=plots.ACCENT, zorder=3))
            in_front = self.y * (normal / [1, 1, height] @ camera[2]) > 0
        spots = seen((lifted - middle) / half)
        for layer, zorder in [(~in_front, 2), (in_front, 4)]:
            plots.points(ax, spots[layer], self.y[layer], areas=45, zorder=zorder)


def separator(X: Array, y: Array) -> svm.Model | None:
    try:
        return svm.fit(X, y)
    except svm.NotSeparableError:
        return None


def slice_of_cube(w: Array, b: float) -> Array:
    """The points at which the plane ⟨w, x⟩ + b = 0 crosses the edges of the cube."""
    scores = EDGES @ w + b
    crossed = (scores[:, 0] > 0) != (scores[:, 1] > 0)
    (start, end), (before, after) = EDGES[crossed].swapaxes(0, 1), scores[crossed].T
    return start + (before / (before - after))[:, None] * (end - start)


OPERATIONS = {"k + k′": operator.add, "k · k′": operator.mul, "k − k′": operator.sub}


def kernel_algebra(X: Any = None) -> Demo:
    """Two kernels, an operation, the three Gram matrices and the spectrum of the result."""
    line = np.linspace(-2, 2, 8)[:, None]
    presets = {
        "A sum": Preset("Ranks add, at most.", X=line, left="linear", right="constant 1"),
        "A product": Preset(
            "Entry by entry. The Gaussian fades the pairs that are far apart.",
            X=line,
            left="linear",
            right="wide Gaussian",
            operation="k · k′",
        ),
        "A difference": Preset(
            "Is it enough that every entry be ≥ 0?",
            X=line,
            left="wide Gaussian",
            right="narrow Gaussian",
            operation="k − k′",
        ),
        "A lucky difference": Preset(
            "(1 + xz)² − xz = 1 + xz + x²z² is a sum in disguise.",
            X=line,
            left="quadratic",
            right="linear",
            operation="k − k′",
        ),
    }
    if X is not None:
        own = own_points(X, most=SampleScene.most)
        presets = {OWN: Preset("Your points.", X=own, right="wide Gaussian"), **presets}
    return Demo(KernelAlgebra(presets))


def kernel_menu(spread: float) -> dict[str, kernels.Kernel]:
    """Some kernels, with the Gaussians sized to points that are `spread` apart at most."""
    return {
        "linear": kernels.Linear(),
        "constant 1": kernels.Linear() ** 0,
        "quadratic": kernels.Polynomial(degree=2),
        "wide Gaussian": kernels.Gaussian(gamma=8 / spread**2),
        "narrow Gaussian": kernels.Gaussian(gamma=80 / spread**2),
    }


class KernelAlgebra(SampleScene):
    instruction = "Choose two kernels and an operation, then drag the points."
    alt = "The Gram matrices of two kernels and of their combination, with its eigenvalues."
    panels = (3,)

    def __init__(self, presets: dict[str, Preset]) -> None:
        super().__init__(
            presets,
            left=choice("k", kernel_menu(1)),
            right=choice("k′", kernel_menu(1)),
            operation=choice("Result", OPERATIONS),
        )

    def set_up(self, figure: Figure) -> None:
        panel = figure.subplot_mosaic("LLRRKK;PPPPEE", height_ratios=[3, 2])
        self.set_up_sample(panel["P"])
        set_up_bars(panel["E"], len(self.X), "Eigenvalues, scaled")
        for key, title in [("L", "k"), ("R", "k′"), ("K", "Result")]:
            plots.matrix_frame(panel[key], (len(self.X), len(self.X)))
            panel[key].set_title(title)

    def draw(self, axes: list[Axes], readout: Readout) -> None:
        self.show_sample(axes[3])
        menu = kernel_menu(np.ptp(self.home, axis=0).max() or 1)
        left, right = menu[self["left"]](self.X), menu[self["right"]](self.X)
        result = OPERATIONS[self["operation"]](left, right)
        for ax, K in zip(axes, [left, right, result], strict=False):
            plots.matrix_cells(ax, K, most_written=4)
        # A difference inherits the rounding of its operands, which may be far larger than itself.
        rounding = len(result) * np.finfo(float).eps * (left + right).diagonal()
        report = gram.check_psd(result + np.diag(10 * rounding))
        noise = 100 * rounding.max()
        eigenvalues = np.where(np.abs(report.eigenvalues) > noise, report.eigenvalues, 0)
        report = replace(report, eigenvalues=eigenvalues)
        show_spectrum(axes[4], report)
        readout.numbers = {
            "Rank of k": str(np.linalg.matrix_rank(left)),
            "Rank of k′": str(np.linalg.matrix_rank(right)),
            "Rank of the result": str(np.linalg.matrix_rank(result, noise)),
            **extreme_eigenvalues(report),
        }
        if report.is_psd:
            readout.message = "No negative eigenvalue on these points, as with any kernel."
        else:
            readout.warn("A negative eigenvalue: no feature map can give this matrix.")
