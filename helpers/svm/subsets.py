"""SVMs on many subsets of one sample, as cross-validation needs them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers import inputs, kernels
from helpers.inputs import Array
from helpers.svm.solver import certified, starts


@dataclass(frozen=True)
class Part:
    """The SVM of some rows. `alpha` has an entry for every row of the sample."""

    whole: "Subsets"
    C: float
    alpha: Array
    f: Any

    @property
    def support(self) -> Array:
        return np.flatnonzero(self.alpha)

    def mistakes(self, rows: Any) -> Array:
        return (self.f(self.whole.X[rows]) > 0) != (self.whole.y[rows] > 0)


class Subsets:
    def __init__(self, X: Any, y: Any, kernel: kernels.Kernel) -> None:
        inputs.check_same_rows(X, y)
        self.kernel, self.X = kernel, kernels.checked(kernel).read(X, flat_is_column=True)
        self.y = inputs.labels(y, len(self.X)).signs

    def fit(self, rows: Array, C: float, start: Part | None = None) -> Part:
        X, y, alpha = self.X[rows], self.y[rows], np.zeros(len(self.y))
        if (y == y[0]).all():
            return Part(self, C, alpha, lambda X: np.full(len(X), y[0]))
        hint = start and starts.carried_over(y * start.alpha[rows], X, start.C, X, y, C)
        solution = certified.solve(certified.Problem(self.kernel, X, y, C), hint)
        alpha[rows] = np.abs(solution.beta)
        return Part(self, C, alpha, solution.f)
