"""Functions f = Σ aᵢ k(·, xᵢ) of a reproducing kernel Hilbert space."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from helpers import gram, inputs, kernels
from helpers.exact import EPS
from helpers.inputs import Array

MISFIT = 1e-6  # a solution that misses y by more, relative to its size, is refused


@dataclass(frozen=True, eq=False, init=False)
class Function:
    """f = Σ coefficients[i] k(·, centers[i]). It supports f + g, f − g and c * f."""

    kernel: kernels.Kernel
    centers: Array
    coefficients: Array

    __array_ufunc__ = None  # so that a numpy number times f reaches __rmul__

    def __init__(self, kernel: kernels.Kernel, centers: Any, coefficients: Any) -> None:
        centers = kernels.checked(kernel).read(centers, name="centers", flat_is_column=True)
        coefficients = inputs.vector(coefficients, len(centers), name="coefficients")
        object.__setattr__(self, "kernel", kernel)
        object.__setattr__(self, "centers", inputs.frozen(centers))
        object.__setattr__(self, "coefficients", inputs.frozen(coefficients))

    def __repr__(self) -> str:
        return f"Function(kernel={self.kernel!r}, terms={len(self.centers)})"

    def __call__(self, X: Any) -> Array:
        """f(x) = Σ aᵢ k(x, xᵢ), for each x in X."""
        return self.kernel(self.kernel.read_like(X, self.centers), self.centers) @ self.coefficients

    def inner(self, other: "Function") -> float:
        """⟨f, g⟩ = Σᵢ Σⱼ aᵢ bⱼ k(xᵢ, zⱼ)."""
        self._check_same_space(other)
        K = self.kernel(self.centers, other.centers)
        return float(self.coefficients @ K @ other.coefficients)

    def norm(self) -> float:
        """‖f‖ = √⟨f, f⟩."""
        a, K = self.coefficients, self.kernel(self.centers)
        square = a @ K @ a
        rounding = gram.ROUNDINGS * len(a) * EPS * (np.abs(a) @ np.abs(K) @ np.abs(a))
        if square < -rounding:
            raise kernels.NotAKernelError(
                f"⟨f, f⟩ = {square:.3g} < 0: {self.kernel!r} is not a kernel."
            )
        return math.sqrt(max(0, square))

    def __add__(self, other: "Function") -> "Function":
        self._check_same_space(other)
        return Function(
            self.kernel,
            np.concatenate([self.centers, other.centers]),
            np.concatenate([self.coefficients, other.coefficients]),
        )

    def __mul__(self, c: float) -> "Function":
        if not isinstance(c, Real):
            return NotImplemented
        return Function(self.kernel, self.centers, c * self.coefficients)

    __rmul__ = __mul__

    def __neg__(self) -> "Function":
        return -1 * self

    def __sub__(self, other: "Function") -> "Function":
        return self + -other

    def _check_same_space(self, other: "Function") -> None:
        if not isinstance(other, Function) or other.kernel != self.kernel:
            raise ValueError(f"{self!r} and {other!r} are not in one space. Use the same kernel.")
        self.kernel.read_like(other.centers, self.centers)


def ridge(kernel: kernels.Kernel, X: Any, y: Any, *, penalty: float) -> Function:
    """The f that minimises Σ (f(xᵢ) − yᵢ)² + penalty ‖f‖², from (K + penalty I) a = y.

    With penalty = 0 it is the function of least norm that passes through every point.
    """
    X = kernels.checked(kernel).read(X, flat_is_column=True)
    y = inputs.vector(y, len(X), name="y")
    penalty = inputs.positive(penalty, "penalty", zero=True)
    system = kernel(X) + penalty * np.eye(len(X))
    a = np.linalg.lstsq(system, y)[0]
    if np.abs(system @ a - y).max() > MISFIT * np.abs(y).max():
        raise ValueError(
            "(K + penalty I) a = y has no solution in float64: this kernel cannot pass through "
            "all of these points. Raise the penalty, or rescale X."
        )
    return Function(kernel, X, a)
