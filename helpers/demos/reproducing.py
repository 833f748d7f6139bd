"""Demos for lesson 2: testing a Gram matrix, and building a function of the RKHS."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers import gram, inputs, kernels, plots, rkhs
from helpers.demos.kit.controls import choice
from helpers.demos.kit.eigenvalues import extreme_eigenvalues, set_up_bars, show_eigenvalues
from helpers.demos.kit.frame import Demo
from helpers.demos.kit.kernel_menu import kernel_labels, kernel_menu
from helpers.demos.kit.point_scenes import PointScene, SampleScene
from helpers.demos.kit.pointer import Handle, Pointer
from helpers.demos.kit.readout import Readout, number, vector
from helpers.demos.kit.scene import CannotDraw, Preset
from helpers.inputs import Array

# Each function starts on points where it passes, so that any witness is the student's own find.
SPREAD_OUT, POSITIVE = [-1.5, 0, 1.5], [0.4, 2, 4]
GALLERY: dict[str, tuple[str, Callable[[float, float], float], list[float]]] = {
    "cubic": ("1. exp(−|x − z|³)", lambda x, z: math.exp(-(abs(x - z) ** 3)), SPREAD_OUT),
    "min": ("2, 3. min(x, z)", min, POSITIVE),
    "cosine": ("4. cos(x − z)", lambda x, z: math.cos(x - z), [0, 1, 2, 3]),
    "box": ("5. 1 if |x − z| ≤ 1", lambda x, z: abs(x - z) <= 1, SPREAD_OUT),
    "sigmoid": ("6. tanh(xz)", lambda x, z: math.tanh(x * z), [1]),
    "parabola": ("7. max(0, 1 − (x − z)²)", lambda x, z: max(0, 1 - (x - z) ** 2), SPREAD_OUT),
    "reciprocal": ("8. 1 / (x + z)", lambda x, z: 1 / (x + z), POSITIVE),
    "gaussian": ("The Gaussian", lambda x, z: math.exp(-((x - z) ** 2)), SPREAD_OUT),
}
GALLERY_NOTES = {
    "cubic": "It looks like a Gaussian. Bring the points together.",
    "min": "The domain matters. Explore all of the line.",
    "cosine": "Negative entries are no fault. Count the eigenvalues that are not 0.",
    "box": "“Near” is a natural similarity. Must a neighbour's neighbour be near?",
    "sigmoid": "The “sigmoid kernel”. One point never fails; add a second.",
    "parabola": "A favourite of density estimation.",
    "reciprocal": "Its domain is x > 0. A witness counts only if all its points lie there.",
    "gaussian": "A true kernel. How low can you push the least eigenvalue?",
}


def _as_kernel(f: Any) -> kernels.Kernel:
    return f if isinstance(f, kernels.Kernel) else kernels.Pairwise(f)


@contextmanager
def _users_code() -> Iterator[None]:
    """Whatever the user's function raises becomes a sentence in the demo."""
    try:
        with np.errstate(all="ignore"):
            yield
    except Exception as error:
        raise CannotDraw(f"The function fails here. {type(error).__name__}: {error}") from error


def kernel_tester(f: Any = None, X: Any = None) -> Demo:
    """Hunt for a witness against a function f(x, z) of the gallery, or against your own.

    A plain function gets numbers if X has one column, and rows if it has two.
    """
    points = None if X is None else KernelTester.own_points(X)
    presets = {
        key: Preset(label, GALLERY_NOTES[key], f=g, X=np.c_[start] * 1.0 if X is None else points)
        for key, (label, g, start) in GALLERY.items()
        if points is None or points.shape[1] == 1
    }
    if f is not None or not presets:
        f = kernels.Gaussian() if f is None else f
        if not callable(f):
            raise ValueError("f must be a function f(x, z). To give only points, write X=points.")
        start = np.c_[[0.5, 1, 2, 3]] if points is None else points
        note = f"Testing {_as_kernel(f)!r}."
        presets = {"own": Preset("Your own", note, f=f, X=start), **presets}
    return Demo(KernelTester(presets))


class KernelTester(SampleScene):
    instruction = "Drag the points, or add some, until an eigenvalue turns negative."
    alt = "A few points, their Gram matrix, its eigenvalues, and a witness if one is negative."
    tools = ("add", "delete")
    f: Any

    def set_up(self, figure: Figure) -> None:
        n = len(self.X)
        ratios = [1, 3] if self.home.shape[1] == 1 else [1, 1]
        panel = figure.subplot_mosaic("PPP;KEC", height_ratios=ratios, width_ratios=[3, 2, 2])
        self.set_up_sample(panel["P"])
        plots.matrix_frame(panel["K"], (n or 1, n or 1), rows=range(1, n + 1) if n < 10 else None)
        panel["K"].set_title("Gram matrix K")
        set_up_bars(panel["E"], n, "Eigenvalues, scaled")
        set_up_bars(panel["C"], n, "Witness c")

    def gram_matrix(self) -> Array:
        kernel = _as_kernel(self.f)
        with _users_code():
            X = self.X[:, 0] if self.X.shape[1] == 1 else self.X
            return kernel(kernel.read(X, flat_is_column=True))

    def draw(self, axes: list[Axes], readout: Readout) -> None:
        self.show_sample(axes[0])
        K = self.gram_matrix()
        plots.matrix_cells(axes[1], K, most_written=4)
        try:
            report = gram.check_psd(K)
        except gram.NotSymmetricError as error:
            raise CannotDraw(str(error)) from error
        show_eigenvalues(axes[2], report)
        readout.numbers = extreme_eigenvalues(report)
        if (c := report.witness) is None:
            readout.message = "PSD on these points. That proves nothing about other points."
            return
        plots.bars(axes[3], c)
        if len(c) <= 5:
            readout.numbers["c"] = vector(c.tolist(), 2)
        readout.numbers["cᵀKc"] = number(c @ K @ c)
        readout.warn("Not PSD. This one witness proves that it is no kernel on these points.")


def rkhs_builder(centers: Any = None, coefficients: Any = None, *, kernel: Any = None) -> Demo:
    """Build f = Σ aᵢ k(·, xᵢ) on the line by hand, and probe its reproducing property."""
    each = "Each handle is a term: (xᵢ, aᵢ)."
    small = "Large coefficients can give a small function, and a small norm."
    zero = "f can be 0, though no coefficient is."
    presets = {
        "three": _expansion("Three bumps", each, [-2, 0, 1.5], [1, -0.8, 1.2]),
        "one": _expansion("One bump", "Where does f touch its envelope?", [0.5], [1.5]),
        "cancelling": _expansion("Cancelling", small, [-0.1, 0.1], [2, -2]),
        "line": _expansion("Two ways to write a line", zero, [1, 2], [2, -1], kernel="linear"),
    }
    if centers is not None or coefficients is not None or kernel is not None:
        X = RkhsBuilder.own_points([-2, 0, 1.5] if centers is None else centers)
        inputs.check_width(X, 1)
        a = np.ones(len(X)) if coefficients is None else coefficients
        a = inputs.vector(a, len(X), name="coefficients")
        own = _expansion("Your data", "Your function.", X[:, 0], a, fitted=True)
        presets = {"own": own, **presets}
    return Demo(RkhsBuilder(presets, None if kernel is None else _as_kernel(kernel)))


def _expansion(label: str, note: str, x: Any, a: Any, fitted: bool = False, **state: Any) -> Preset:
    """A preset in the standard view, or in one `fitted` to its terms."""
    middle, reach, top = 0.0, 4.0, 3.0
    if fitted:
        low, high = min(x), max(x)
        middle, reach = (low + high) / 2, high - low or abs(high) or 4
        top = 1.5 * float(np.linalg.norm(a)) or 3
    else:
        state.setdefault("kernel", "gaussian")
    view = {"middle": middle, "reach": reach, "top": top, "probe": middle - reach / 4}
    return Preset(label, note, X=np.column_stack([x, a]).astype(float), **view, **state)


class RkhsBuilder(PointScene):
    """Each row of X is a term: its centre and its coefficient."""

    instruction = "Drag a handle to move its centre and coefficient. Drag elsewhere to probe."
    alt = "A function built from kernel bumps, inside the envelope that its norm allows."
    most = 12
    tools = ("probe", "add", "delete")
    middle: float
    reach: float
    top: float
    probe: float

    def __init__(self, presets: dict[str, Preset], own: kernels.Kernel | None) -> None:
        self.own = own
        menu = kernel_labels("gaussian", "narrow", "linear", "quadratic")
        labels = {"own": "your own"} | menu if own else menu
        super().__init__(presets, kernel=choice("Kernel", labels))

    def kernel(self) -> kernels.Kernel:
        if self.own and self["kernel"] == "own":
            return self.own
        if self["kernel"] == "quadratic":
            return (1 + self.reach**-2 * kernels.Linear()) ** 2
        return kernel_menu(wide=16 / self.reach**2, narrow=160 / self.reach**2)[self["kernel"]][1]

    def set_up(self, figure: Figure) -> None:
        ax = figure.subplots()
        ax.set(xlim=(self.middle - self.reach, self.middle + self.reach), xlabel="$x$")
        ax.set_ylim(-self.top, self.top)
        ax.axhline(0, color=plots.GREY, lw=1)
        ax.plot([], color=plots.INK, label="$f$")
        ax.plot([], color=plots.GREY, lw=1, label=r"terms $a_i\,k(\cdot, x_i)$")
        ax.plot([], "--", color=plots.NEGATIVE, lw=1.2, label=r"$\pm\sqrt{k(x,x)}\;\Vert f\Vert$")
        ax.plot([], ":D", color=plots.POSITIVE, label="probe")
        figure.legend(loc="outside upper center", ncols=4)

    def handles(self) -> list[Handle]:
        probe = Handle("The probe", 0, (self.probe, 0), self.move_probe, "rule", "x", anywhere=True)
        return [*super().handles(), probe]

    def tap(self, pointer: Pointer) -> None:
        if self["tool"] == "probe":
            self.move_probe(pointer)
        else:
            super().tap(pointer)

    def move_probe(self, to: Pointer) -> None:
        self.probe = to.at(0)[0]

    def draw(self, axes: list[Axes], readout: Readout) -> None:
        if len(self.X) == 0:
            raise CannotDraw("There are no terms, so f = 0. Choose “add” and tap the picture.")
        (ax,), k, (centers, a) = axes, self.kernel(), self.X.T
        ax.vlines(centers, 0, a, color=plots.ACCENT, lw=1)
        ax.scatter(centers, a, s=90, color=plots.ACCENT, edgecolors="white", zorder=5)

        x = np.linspace(*ax.get_xlim(), 300)
        with _users_code() if k is self.own else nullcontext():
            grid = k.read(x, flat_is_column=True)
            f = rkhs.Function(k, centers, a)
            norm, terms = f.norm(), k(grid, f.centers) * a
            envelope = np.sqrt(k.diagonal(grid).clip(0)) * norm
            section = rkhs.Function(k, [self.probe], [1])
            value, inner, bound = f([self.probe])[0], f.inner(section), section.norm() * norm
        ax.plot(x, terms, color=plots.GREY, lw=1)
        ax.plot(x, np.c_[envelope, -envelope], "--", color=plots.NEGATIVE, lw=1.2)
        ax.plot(x, terms.sum(axis=1), color=plots.INK, lw=2.2)
        ax.axvline(self.probe, color=plots.POSITIVE, ls=":")
        ax.plot(self.probe, value, "D", color=plots.POSITIVE)
        readout.numbers = {
            "‖f‖": number(norm),
            "Probe x": number(self.probe),
            "f(x)": number(value),
            "⟨f, k(·, x)⟩": number(inner),
            "√k(x, x) ‖f‖": number(bound),
        }
        readout.message = "The value f(x) is an inner product, so the norm bounds it."
