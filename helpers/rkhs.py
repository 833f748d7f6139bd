"""Functions f = Σ aᵢ k(·, xᵢ) of a reproducing kernel Hilbert space."""

import math
import warnings
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from helpers import gram, inputs, kernels
from helpers.exact import BUDGET, DIGITS, EPS, as_decimals, digits
from helpers.inputs import Array

ACCURATE = 1e-7  # a relative error above this sends a sum to decimals, if that is quick
USABLE = 1e-3  # above this it goes to decimals or is refused, and a fit is flagged
MISFIT = 1e-6  # an interpolant that misses y by more, relative to its size, is refused


@dataclass(frozen=True, eq=False, init=False)
class Function(inputs.ReadOnly):
    """f = Σ coefficients[i] k(·, centers[i]). It supports f + g, f − g and c * f."""

    kernel: kernels.Kernel
    centers: Array
    coefficients: Array
    _columns: inputs.Columns = None

    __array_ufunc__ = None  # so that a numpy number times f reaches __rmul__

    def __init__(self, kernel: kernels.Kernel, centers: Any, coefficients: Any) -> None:
        inputs.check_same_rows(centers, coefficients, "coefficients")
        object.__setattr__(self, "_columns", inputs.column_names(centers))
        centers = kernels.checked(kernel).read(centers, name="centers", flat_is_column=True)
        coefficients = inputs.vector(coefficients, len(centers), name="coefficients")
        object.__setattr__(self, "kernel", kernel)
        object.__setattr__(self, "centers", inputs.frozen(centers))
        object.__setattr__(self, "coefficients", inputs.frozen(coefficients))

    def __repr__(self) -> str:
        return f"Function(kernel={self.kernel!r}, terms={len(self.centers)})"

    def __call__(self, X: Any) -> Array:
        """f(x) = Σ aᵢ k(x, xᵢ), for each x in X."""
        X = self.kernel.read_like(X, self.centers, self._columns)
        return self._sums(X, None)

    def inner(self, other: "Function") -> float:
        """⟨f, g⟩ = Σᵢ Σⱼ aᵢ bⱼ k(xᵢ, zⱼ)."""
        return float(self._sums(self._centers_of(other), other.coefficients))

    def norm(self) -> float:
        """‖f‖ = √⟨f, f⟩."""
        a, square = np.abs(self.coefficients), self.inner(self)
        if square < 0 and not self.kernel.traits.psd:
            rounding = gram.rounding_in(self.kernel, self.centers, self.kernel(self.centers))
            if square < -a @ rounding @ a:
                message = f"⟨f, f⟩ = {square:.3g} < 0: {self.kernel!r} is not a kernel."
                raise kernels.NotAKernelError(message)
        return math.sqrt(max(0, square))

    def _sums(self, Z: Array, b: Array | None) -> Array:
        """f on the points Z, or Σ bⱼ f(zⱼ). If the terms cancel beyond float64, in decimals."""

        def total(K: Array, convert: Any) -> Array:
            values = K @ convert(self.coefficients)
            return np.asarray(values if b is None else convert(b) @ values, dtype=float)

        k, X = self.kernel, self.centers
        K = k.gram(Z, X)
        result = k.finite(lambda: total(K, np.asarray))
        size, terms = np.abs(result).max(), total(np.abs(K), np.abs).max()
        if EPS * terms <= ACCURATE * size:
            return result
        is_usable = EPS * terms <= max(USABLE * size, ACCURATE)
        cost = K.size * max(part.decimal_cost(X) for part in k.parts())
        if cost <= (BUDGET / 100 if is_usable else BUDGET) and k.is_exact(Z, X):
            with digits(DIGITS[0] + max(0, int(math.log10(terms)))):
                result = total(k.in_decimals(Z, X), as_decimals)
            return result * (np.abs(result) > min(terms, 1) * 10.0 ** (5 - DIGITS[0])) + 0.0
        if is_usable:
            return result
        merged = np.bincount(inputs.first_twins(X), self.coefficients, len(X))
        if (merged != self.coefficients).any():  # as in f − f, equal centres cancel exactly
            return Function(k, X, merged)._sums(Z, b)
        raise ValueError(
            f"Terms of size {terms:.0e} cancel here, and float64 keeps too few digits of what is "
            "left. Centre or rescale the points, or use fewer of them."
        )

    def __add__(self, other: "Function") -> "Function":
        centers = np.concatenate([self.centers, self._centers_of(other)])
        total = Function(self.kernel, centers, np.append(self.coefficients, other.coefficients))
        return total._named(self._columns or other._columns)

    def __mul__(self, c: float) -> "Function":
        if not isinstance(c, Real):
            return NotImplemented
        return Function(self.kernel, self.centers, c * self.coefficients)._named(self._columns)

    __rmul__ = __mul__

    def __neg__(self) -> "Function":
        return -1 * self

    def __sub__(self, other: "Function") -> "Function":
        return self + -other

    def _named(self, columns: inputs.Columns) -> "Function":
        object.__setattr__(self, "_columns", columns)
        return self

    def _centers_of(self, other: "Function") -> Array:
        """The centres of another function of the same space, with their columns as ours are."""
        if not isinstance(other, Function) or other.kernel != self.kernel:
            raise ValueError(f"{self!r} and {other!r} are not in one space. Use the same kernel.")
        order = inputs.column_order(other._columns, self._columns)
        return self.kernel.like(other.centers[..., order], self.centers)


def ridge(kernel: kernels.Kernel, X: Any, y: Any, *, penalty: float) -> Function:
    """The f that minimises Σ (f(xᵢ) − yᵢ)² + penalty ‖f‖², from (K + penalty I) a = y.

    With penalty = 0 it is the function of least norm that passes through every point.
    """
    inputs.check_same_rows(X, y)
    columns, X = inputs.column_names(X), kernels.checked(kernel).read(X, flat_is_column=True)
    y = inputs.vector(y, len(X), name="y")
    penalty = inputs.positive(penalty, "penalty", zero=True)
    system = np.require(kernel.gram(X, X), float, "W")
    system.flat[:: len(X) + 1] += penalty
    is_symmetric = kernel.traits.psd or np.allclose(system, system.T)
    a = _solution(system, y, is_definite=penalty > 0 and is_symmetric)
    misfit = np.abs(system @ a - y).max() / (np.abs(y).max() or 1)
    if penalty == 0 and misfit > MISFIT:
        raise ValueError(
            "K a = y has no solution in float64: this kernel cannot pass through all of these "
            "points, or only with more digits. Use a penalty above 0, or rescale X."
        )
    if misfit > USABLE:
        warnings.warn(
            f"The penalty is lost in the rounding of K, so this fit is rough: it misses "
            f"(K + penalty I) a = y by {misfit:.1%} of y. Standardise X, or raise the penalty.",
            stacklevel=2,
        )
    return Function(kernel, X, a)._named(columns)


def _solution(system: Array, y: Array, *, is_definite: bool) -> Array:
    """By Cholesky, which is ten times quicker, unless the matrix is singular up to rounding."""
    if is_definite:
        with suppress(np.linalg.LinAlgError):
            return cho_solve(cho_factor(system.T, check_finite=False), y, check_finite=False)
    return np.linalg.lstsq(system, y)[0]
