"""Exercises of lesson 1. A feature map is judged by its Gram matrix, so any valid one passes."""

from typing import Any

import numpy as np

from helpers import kernels
from helpers.exercises.kit.feedback import Exercise, Wrong, arrays, numbers
from helpers.inputs import Array

TWO_MAPS = [
    arrays([[2]], [[3]]),
    arrays([[1, 2], [0, -1]], [[3, 1], [2, 2]]),
    arrays([[1], [0], [-2]], [[1, 2], [0, 0], [3, -1]]),
    arrays([[1, 2, 0.5], [0, 1, -1], [2, 2, 3], [0, 0, 0]], [[1, -1], [2, 0], [0.5, 3], [1, 1]]),
]


def gram_of(answer: Any, sample: Array, *_: Array) -> Array:
    features = numbers(answer)
    if features.ndim != 2 or len(features) != len(sample):
        raise Wrong(
            f"A feature matrix has one row per point, so its shape should be ({len(sample)}, "
            f"something). Yours has shape {features.shape}."
        )
    return features @ features.T


def features_for(K: Array) -> Array:
    """Some feature matrix whose Gram matrix is K."""
    eigenvalues, vectors = np.linalg.eigh(K)
    return vectors * np.sqrt(eigenvalues.clip(0))


def monomials(X: Array, constant: float, linear: float, cross: float) -> Array:
    x1, x2 = X.T
    ones = np.full(len(X), constant)
    return np.column_stack([ones, linear * x1, linear * x2, x1**2, cross * x1 * x2, x2**2])


ROOT_2 = np.sqrt(2)
BY_GRAM: dict[str, Any] = {"essence": gram_of, "essence_name": "Φ Φᵀ"}

EXERCISES = {
    "sum_features": Exercise(
        parameters="A B",
        cases=TWO_MAPS,
        due=lambda A, B: features_for(A @ A.T + B @ B.T),
        mistakes={
            "You added the features. Expand ⟨a + b, a′ + b′⟩: it has two cross terms too many. "
            "Give each map its own columns.": lambda A, B: A + B,
            "You stacked B under A, which adds points. Put it beside A, which adds features.": (
                lambda A, B: np.vstack([A, B])
            ),
        },
        **BY_GRAM,
    ),
    "product_features": Exercise(
        parameters="A B",
        cases=TWO_MAPS,
        due=lambda A, B: features_for((A @ A.T) * (B @ B.T)),
        mistakes={
            "You multiplied each feature by its namesake only. Every column of A must meet every "
            "column of B.": lambda A, B: A * B,
            "Side by side, the features give the sum of the kernels, not their product.": (
                lambda A, B: np.hstack([A, B])
            ),
            "np.kron(A, B) also pairs each point with every other. Take the product row by row.": (
                np.kron
            ),
        },
        **BY_GRAM,
    ),
    "quadratic_features": Exercise(
        parameters="X",
        cases=[
            arrays([[0, 0]]),
            arrays([[1, 0]]),
            arrays([[1, 1]]),
            arrays([[1, 2], [-3, 0.5], [0, -1]]),
            arrays([[1, 2], [2, -1], [0, 3], [-2, -2], [0.5, 1], [3, 0], [-1, 4]]),
        ],
        due=kernels.Polynomial(degree=2).features,
        errors={
            "along dimension 0": "Each column needs one entry per point. The constant one is "
            "np.ones(len(X))."
        },
        mistakes={
            "The √2 is forgotten. The square holds 2x₁z₁, 2x₂z₂ and 2x₁x₂z₁z₂, and each 2 must "
            "come from somewhere.": lambda X: monomials(X, 1, 1, 1),
            "Each factor appears once in φ(x) and once in φ(z), so a 2 becomes 4. Use √2.": (
                lambda X: monomials(X, 1, 2, 2)
            ),
            "The √2 is forgotten on x₁x₂.": lambda X: monomials(X, 1, ROOT_2, 1),
            "The √2 is forgotten on x₁ and x₂.": lambda X: monomials(X, 1, 1, ROOT_2),
            "The constant feature is missing: k(0, 0) = 1.": (
                lambda X: monomials(X, 0, ROOT_2, ROOT_2)
            ),
            "This is the map of ⟨x, z⟩². The 1 in the bracket brings terms of degree 0 and 1.": (
                lambda X: monomials(X, 0, 0, ROOT_2)
            ),
        },
        **BY_GRAM,
    ),
}
