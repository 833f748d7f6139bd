"""The same linear algebra in decimal arithmetic, for problems that float64 cannot settle.

A score is a sum of terms βᵢ k(xᵢ, x). With a huge C, or a polynomial kernel on unscaled data, those
terms can pass 1e16 while the score is near 1, and then float64 keeps none of its digits.
Everything here works at the precision of the current `decimal` context.
"""

import decimal
from decimal import Decimal
from typing import Any

import numpy as np

from helpers import kernels
from helpers.inputs import Array
from helpers.svm.solver.geometry import Factored, InnerProducts

BUDGET = 60_000_000  # multiplications of 50 digits, or their equivalent: about ten seconds
CACHED_ENTRIES = 500_000


class Unaffordable(Exception):
    """Decimals would take too long, or the kernel's values are known in float64 only."""


def convert(values: Any) -> Any:
    return np.frompyfunc(decimal.getcontext().create_decimal_from_float, 1, 1)(values)


def matrix(kernel: kernels.Kernel, X: Array, Z: Array) -> Array:
    """k(X[i], Z[j]), worked out in decimals from the points themselves."""
    match kernel:
        case _ if kernel.parts() == [kernel] and not kernel.traits.exact:
            pass  # a subclass of one of these, with a formula of its own
        case kernels.Linear():
            return convert(X) @ convert(Z).T
        case kernels.Polynomial(degree=0) | kernels.Power(exponent=0):
            return matrix(kernels.Constant(1.0), X, Z)
        case kernels.Polynomial(degree=degree, coef0=coef0):
            return (convert(coef0) + convert(X) @ convert(Z).T) ** degree
        case kernels.Gaussian(gamma=gamma):
            others = convert(Z)
            squares = np.array([((x - others) ** 2).sum(axis=1) for x in convert(X)])
            return np.exp(-convert(gamma) * squares)
        case kernels.Constant(c=c):
            return np.full((len(X), len(Z)), convert(c))
        case kernels.Combination(left=left, right=right):
            return kernel.join(matrix(left, X, Z), matrix(right, X, Z))
        case kernels.Power(base=base, exponent=exponent):
            return matrix(base, X, Z) ** exponent
        case kernels.Normalized(base=base):
            scales = np.outer(norms(base, X), norms(base, Z))
            return matrix(base, X, Z) / np.where(scales > 0, scales, 1)
    return convert(kernel.matrix(X, Z))


def is_exact(kernel: kernels.Kernel, X: Array) -> bool:
    """Whether each part is known to any precision, or gives whole numbers on these points."""
    others = (part.matrix(X, X) for part in kernel.parts() if not part.traits.exact)
    return all((K.round() == K).all() and np.abs(K).max() < 2**53 for K in others)


def norms(kernel: kernels.Kernel, X: Array) -> Array:
    return np.array([matrix(kernel, x, x)[0, 0].sqrt() for x in X[:, None]])


class Meter:
    """Counts the work before it is done, so that a problem that is too large is refused at once."""

    def __init__(self) -> None:
        self.left = float(BUDGET)

    def charge(self, multiplications: float) -> None:
        self.left -= multiplications * (decimal.getcontext().prec / 50) ** 1.3
        if self.left < 0:
            raise Unaffordable


class Rows:
    """K, with each row worked out when it is first needed."""

    def __init__(self, kernel: kernels.Kernel, X: Array, meter: Meter) -> None:
        self.kernel, self.X, self.meter = kernel, X, meter
        has_exponential = any(isinstance(part, kernels.Gaussian) for part in kernel.parts())
        self.cost = 20 + 2 * X[:1].size + 400 * has_exponential
        self.cache: dict[int, Array] = {}

    def rows(self, wanted: list[int]) -> Array:
        if missing := [i for i in wanted if i not in self.cache]:
            if (len(self.cache) + len(missing)) * len(self.X) > CACHED_ENTRIES:
                self.cache = {i: self.cache[i] for i in wanted if i in self.cache}
            self.meter.charge(len(missing) * len(self.X) * self.cost)
            self.cache.update(
                zip(missing, matrix(self.kernel, self.X[missing], self.X), strict=True)
            )
        return np.array([self.cache[i] for i in wanted])

    def block(self, rows: Any, columns: Any) -> Array:
        return self.rows(list(rows))[:, columns]

    def times(self, rows: Array, coefficients: Array) -> Array:
        missing = sum(i not in self.cache for i in rows)
        if missing * len(self.X) * self.cost > self.meter.left:
            raise Unaffordable
        self.meter.charge(len(rows) * len(self.X))
        batches = np.array_split(np.arange(len(rows)), 1 + len(rows) * len(self.X) // 100_000)
        sums = [coefficients[at] @ self.rows(rows[at].tolist()) for at in batches if len(at)]
        return np.sum(sums, axis=0)


class Decimals(InnerProducts):
    """InnerProducts, with loops in the place of LAPACK."""

    def __init__(self, kernel: kernels.Kernel, X: Array, meter: Meter) -> None:
        self.meter, self.eps = meter, Decimal(10) ** (5 - decimal.getcontext().prec)
        self.scan_cost = 4 * len(X)
        meter.charge(20 * X.size)
        if not is_exact(kernel, X):
            raise Unaffordable
        if kernel == kernels.Linear():
            points = convert(X)
            self.scan_cost += X.size
            super().__init__(Factored(points), np.sqrt((points**2).sum(axis=1)))
        else:
            super().__init__(Rows(kernel, X, meter), norms(kernel, X))

    def scores(self, w: Array) -> Array:
        self.meter.charge(self.scan_cost)
        return super().scores(w)

    def solve(self, R: Array, vector: Array, *, transposed: bool = False) -> Array:
        if not transposed:  # reversing both axes turns an upper triangle into a lower one
            return self.solve(R[::-1, ::-1].T, vector[::-1], transposed=True)[::-1]
        self.meter.charge(R.size)
        solution = vector.copy()
        for i in range(len(R)):
            solution[i] = (vector[i] - R[:i, i] @ solution[:i]) / R[i, i]
        return solution

    def hold(self, points: list[int]) -> None:
        self.held, self.R = points[:1], np.empty((0, 0), dtype=object)
        for i in points[1:]:
            if self.project(i)[2] > 0:
                self.join(i)

    def without_column(self, column: int) -> Array:
        R = np.delete(self.R, column, axis=1)
        for i in range(column, len(R) - 1):
            cos, sin = R[i : i + 2, i] / np.sqrt(R[i, i] ** 2 + R[i + 1, i] ** 2)
            R[i : i + 2, i:] = np.array([[cos, sin], [-sin, cos]]) @ R[i : i + 2, i:]
        return R[:-1]
