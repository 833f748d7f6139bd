"""Decision stumps, and the search for the one with the least weighted error."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers import inputs
from helpers.inputs import Array

TIE = 1e-12  # edges closer than this differ by rounding alone


@dataclass(frozen=True)
class Stump:
    """h(x) = sign if x[feature] < threshold, else −sign. With no feature, h(x) = sign always."""

    feature: int | None
    threshold: float
    sign: int

    def __repr__(self) -> str:
        if self.feature is None:
            return f"always {self.sign:+d}"
        return f"+1 if x{self.feature + 1} {'<' if self.sign > 0 else '≥'} {self.threshold + 0:g}"

    def __call__(self, X: Any) -> Array:
        """h(x), which is ±1, for each row of X."""
        X = inputs.points(X, flat_is_column=not self.feature)
        if (self.feature or 0) >= X.shape[1]:
            raise ValueError(f"The stump “{self!r}” needs more columns than the {X.shape[1]} of X.")
        return self.votes(X)

    def votes(self, X: Array) -> Array:
        """The same, for points that are already validated."""
        if self.feature is None:
            return np.full(len(X), self.sign)
        return np.where(X[:, self.feature] < self.threshold, self.sign, -self.sign)


class StumpSearch:
    """Finds the best stump for any weights, after sorting each feature once."""

    def __init__(self, X: Array, y: Array, *, constants: bool) -> None:
        self.y, self.constants = y, constants
        self.order = np.argsort(np.ascontiguousarray(X.T), axis=1)
        self.values = np.take_along_axis(X.T, self.order, axis=1)
        self.can_cut = self.values[:, :-1] < self.values[:, 1:]  # never between equal values

    def best(self, weights: Array) -> Stump | None:
        """The stump of least error, or None if none beats chance.

        Error is (1 − Σ w y h) / 2, so the best stump has the largest |Σ w y h|. Ties go to the
        lowest feature, then to the lowest threshold, with the constants last.
        """
        below = (weights * self.y)[self.order].cumsum(axis=1)
        total = below[0, -1]
        agreement = 2 * below[:, :-1] - total  # Σ w y h, for h = +1 below each cut
        strength = np.abs(agreement) * self.can_cut
        strongest = strength.max()
        if self.constants and abs(total) > strongest + TIE:
            return Stump(None, np.inf, 1 if total > 0 else -1)
        if strongest <= TIE:
            return None
        feature, cut = divmod(int((strength >= strongest - TIE).argmax()), strength.shape[1])
        low, high = self.values[feature, cut : cut + 2].tolist()
        middle = low / 2 + high / 2  # cannot overflow, but rounds to `low` for adjacent floats
        sign = 1 if agreement[feature, cut] > 0 else -1
        return Stump(feature, middle if middle > low else high, sign)
