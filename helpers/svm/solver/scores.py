"""The score f(x) of a fitted SVM, in the form that keeps its digits."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers import exact, kernels
from helpers.inputs import Array


@dataclass(frozen=True, eq=False)
class Hyperplane:
    """f(x) = ⟨w, x − centre⟩ + f(centre). Far from the origin, ⟨w, x⟩ + b would cancel."""

    w: Array
    centre: Array
    at_centre: float

    @property
    def b(self) -> float:
        return float(self.at_centre - self.centre @ self.w)

    def __call__(self, X: Array) -> Array:
        return (X - self.centre) @ self.w + self.at_centre


@dataclass(frozen=True, eq=False)
class Expansion:
    """f(x) = Σ βᵢ k(xᵢ, x) + b, in decimals if `digits` is given."""

    kernel: kernels.Kernel
    centres: Array
    beta: Array
    b: Any
    digits: int | None

    def __call__(self, X: Array) -> Array:
        size = 1 + (100_000 if self.digits else 4_000_000) // len(self.centres)
        return np.concatenate([self.on_batch(X[at : at + size]) for at in range(0, len(X), size)])

    def on_batch(self, X: Array) -> Array:
        if not self.digits:
            return self.kernel.matrix(X, self.centres) @ self.beta + self.b
        with exact.digits(self.digits):
            K = self.kernel.in_decimals(X, self.centres)
            return (K @ self.beta + self.b).astype(float)
