"""Exercises of lesson 4."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import norm

from helpers import datasets, svm
from helpers.exercises.kit.exercise import SAME, Exercise, arrays, numbers, parts
from helpers.exercises.kit.verdict import Wrong
from helpers.inputs import Array

# A line and some points, and then the margin.
LINES = [
    (arrays([2], 0.0, [[3]], [1]), 3),
    (arrays([2], -5.0, [[1], [4]], [-1, 1]), 1.5),
    (arrays([3, 4], -5.0, [[0, 0], [3, 4]], [-1, 1]), 1),
    (arrays([3, 4], -5.0, [[0, 0], [3, 4], [1, 3]], [-1, 1, -1]), -2),
    (arrays([0, -2], 2.0, [[5, 1], [0, 3]], [1, -1]), 0),
    (arrays([1, 2, 2], 3.0, [[1, 1, 0], [-2, -2, -3], [4, 4, 0]], [1, -1, 1]), 2),
]

# Points and labels, and then the matrix B.
PROGRAMMES = [
    (arrays([[1], [4]], [-1, 1]), [[1, 1], [-4, -1]]),
    (arrays([[1, 2], [3, 5]], [1, -1]), [[-1, -2, -1], [3, 5, 1]]),
    (arrays([[0, 0], [4, 0], [0, 3]], [-1, 1, 1]), [[0, 0, 1], [-4, 0, -1], [0, -3, -1]]),
]
BY_ROW = "To multiply each row of X by its label, write y[:, None] * X."

SEPARABLE = [
    arrays([[1], [4]], [-1, 1]),
    arrays([[6], [4], [1], [-1]], [1, 1, -1, -1]),
    arrays([[-2, 0], [0, 0], [3, 4], [5, 5]], [-1, -1, 1, 1]),
    tuple(array[::-1] * 1.0 for array in datasets.five_points()),
]


def stored(table: list[tuple[Any, Any]], case: tuple[Any, ...]) -> Any:
    return next(value for known, value in table if all(map(np.array_equal, known, case)))


def margin(*case: Any) -> float:
    return stored(LINES, case)


def programme(X: Array, y: Array, **changes: Callable[[Array], Array]) -> tuple[Array, ...]:
    """The matrices A, d, B, e, each passed through its entry of `changes` if it has one."""
    n, width = X.shape
    A, B = np.diag([1.0] * width + [0]), np.array(stored(PROGRAMMES, (X, y)), dtype=float)
    right = {"A": A, "d": np.zeros(width + 1), "B": B, "e": -np.ones(n)}
    return tuple(changes.get(name, np.copy)(value) for name, value in right.items())


def normal_form(answer: Any, X: Array, y: Array) -> tuple[Array, ...]:
    """Forget the order and the scale of the constraints, and the scale of the objective."""
    A, d, B, e = map(numbers, parts(answer, "A", "d", "B", "e"))
    d, e, (n, width) = d.ravel(), e.ravel(), X.shape
    shapes = (width + 1, width + 1), (width + 1,), (n, width + 1), (n,)
    for name, array, shape in zip("AdBe", (A, d, B, e), shapes, strict=True):
        if array.shape != shape:
            raise Wrong(
                "shape",
                f"{name} has shape {array.shape}, but it should be {shape}: z = (w, b) has "
                f"{width + 1} entries, and there are {n} constraints. {BY_ROW * (name == 'B')}",
            )
    rows = np.column_stack([B, e])
    rows = rows / norm(rows, axis=1, keepdims=True)
    return A / (np.abs(A).max() or 1), d, rows[np.lexsort(np.round(rows / SAME).T)]


def vector_and_offset(name: str) -> Callable[..., tuple[Any, ...]]:
    """Two parts. A mistake writes ... for a part that could be anything."""
    return lambda answer, *_: tuple(p if p is ... else numbers(p) for p in parts(answer, name, "b"))


def first_support(alpha: Array) -> int:
    return np.flatnonzero(alpha)[0]


def with_offset(
    offset: Callable[..., float], choose: Callable[[Array], Any] = first_support
) -> Callable[..., tuple[Array, float]]:
    """The right w, and b = offset(scores ⟨w, x⟩, y, index of the chosen support vector)."""

    def answer(alpha: Array, X: Array, y: Array) -> tuple[Array, float]:
        w = svm.fit(X, y).w
        return w, offset(X @ w, y, choose(alpha))

    return answer


def w_and_b(alpha: Array, X: Array, y: Array) -> tuple[Array, float]:
    model = svm.fit(X, y)
    return model.w, model.b


def alpha_and_b(X: Array, y: Array) -> tuple[Array, float]:
    guess = svm.solve_support(X, y, range(len(X)))
    return guess.alpha, guess.b


def bordered(block: Array, border: Array, last: float = 0) -> tuple[Array, float]:
    system = np.block([[block, border[:, None]], [border, 0]])
    solution = np.linalg.solve(system, [1] * len(block) + [last])
    return solution[:-1], solution[-1]


def signed_gram(X: Array, y: Array) -> Array:
    return np.outer(y, y) * (X @ X.T)


def coefficients(X: Array, Y: Array) -> Array:
    return np.linalg.lstsq(X, Y)[0]


def as_coefficients(answer: Any, X: Array, Y: Array) -> Array:
    alpha = numbers(answer).ravel()
    if len(alpha) != len(X):
        raise Wrong(
            "shape", f"α has one entry per example, so {len(X)} here. Yours has {len(alpha)}."
        )
    return X.T @ alpha


EXERCISES = [
    Exercise(
        "margin",
        parameters="w b X y",
        cases=[case for case, _ in LINES],
        expected=margin,
        mistakes={
            "score": lambda w, *rest: margin(w, *rest) * norm(w),
            "whole_band": lambda *case: 2 * margin(*case),
            "canonical_band": lambda w, *_: 2 / norm(w),
            "canonical": lambda w, *_: 1 / norm(w),
            "absolute_value": lambda w, b, X, y: np.abs(X @ w + b).min() / norm(w),
            "squared_norm": lambda w, *rest: margin(w, *rest) / norm(w),
            "b_in_norm": lambda w, b, *rest: margin(w, b, *rest) * norm(w) / norm([*w, b]),
        },
        advice={
            "score": "That is the score y f(x), which doubles when w and b do. Divide by ‖w‖.",
            "whole_band": "That is the width of the whole band. The margin is half of it: 1/‖w‖ "
            "in canonical form, not 2/‖w‖.",
            "canonical_band": "2/‖w‖ is the whole band, and only in canonical form. The margin is "
            "half the band, and this line is not canonical: measure it on the points.",
            "canonical": "1/‖w‖ holds only in canonical form, where the least y f(x) is 1. "
            "Measure it on the points.",
            "absolute_value": "The absolute value hides the points on the wrong side. Multiply by "
            "y.",
            "squared_norm": "You divided by ‖w‖², not by ‖w‖.",
            "b_in_norm": "The norm is of w alone. Leave b out of it.",
        },
    ),
    Exercise(
        "qp_matrices",
        parameters="X y",
        cases=[case for case, _ in PROGRAMMES],
        expected=programme,
        compared_by=normal_form,
        errors={"could not be broadcast": "by_row"},
        mistakes={
            "b_penalised": lambda X, y: programme(X, y, A=lambda A: np.eye(len(A))),
            "not_negated": lambda X, y: programme(X, y, B=np.negative, e=np.negative),
            "e_sign": lambda X, y: programme(X, y, e=np.negative),
            "B_sign": lambda X, y: programme(X, y, B=np.negative),
            "b_unlabelled": lambda X, y: programme(
                X, y, B=lambda B: np.c_[B[:, :-1], -np.ones(len(B))]
            ),
        },
        advice={
            "by_row": BY_ROW,
            "b_penalised": "A penalises b as well as w. Its last diagonal entry is 0.",
            "not_negated": "These are the constraints as ≥. The form is Bz ≤ e, so negate both "
            "sides.",
            "e_sign": "You negated the left side only. y f(x) ≥ 1 becomes −y f(x) ≤ −1.",
            "B_sign": "B needs a minus sign, to turn ≥ into ≤.",
            "b_unlabelled": "The label multiplies b too: the last column of B is −y.",
        },
    ),
    Exercise(
        "primal_from_dual",
        parameters="alpha X y",
        cases=[(svm.fit(X, y).alpha.copy(), X, y) for X, y in SEPARABLE],
        expected=w_and_b,
        compared_by=vector_and_offset("w"),
        mistakes={
            "no_labels": lambda alpha, X, y: (alpha @ X, ...),
            "first_point": with_offset(lambda scores, y, s: y[0] - scores[0]),
            "mean_of_all": with_offset(lambda scores, y, s: np.mean(y - scores)),
            "b_sign": with_offset(lambda scores, y, s: scores[s] - y[s]),
            "first_is_negative": with_offset(lambda scores, y, s: 1 - scores[s]),
            "largest_is_negative": with_offset(
                lambda scores, y, s: 1 - scores[s], choose=np.argmax
            ),
        },
        advice={
            "no_labels": "The labels are missing from w = Σ αᵢ yᵢ xᵢ.",
            "first_point": "You took b from the first point, but only one with α > 0 is sure to "
            "have y f = 1.",
            "mean_of_all": "You averaged b over all points. Use only those with α > 0.",
            "b_sign": "The sign of b is reversed. Solve ⟨w, x⟩ + b = y for b.",
            "first_is_negative": "A support vector has f(x) = y, which is −1 for a negative one, "
            "not 1.",
            "largest_is_negative": "The support vector that you chose can be a negative one, and "
            "then f(x) = −1.",
        },
    ),
    Exercise(
        "support_system",
        parameters="X y",
        cases=[
            arrays([[1], [4]], [-1, 1]),
            arrays([[3, 4], [0, 0]], [1, -1]),
            arrays([[1, 1], [5, 1], [1, 3]], [1, -1, -1]),
            arrays([[0, 0], [3, 4], [-2, 0]], [-1, 1, -1]),
        ],
        expected=alpha_and_b,
        compared_by=vector_and_offset("alpha"),
        errors={"LinAlgError": "singular"},
        mistakes={
            "no_labels": lambda X, y: bordered(X @ X.T, y),
            "border_of_ones": lambda X, y: bordered(signed_gram(X, y), np.ones(len(y))),
            "last_entry": lambda X, y: bordered(signed_gram(X, y), y, last=1),
            "signed_alpha": lambda X, y: (y * alpha_and_b(X, y)[0], alpha_and_b(X, y)[1]),
        },
        advice={
            "singular": "G alone may be singular. Solve for α and b together, with Σ αᵢ yᵢ = 0 as "
            "the last equation.",
            "no_labels": "The labels are missing from the block: it is yᵢ yⱼ ⟨xᵢ, xⱼ⟩.",
            "border_of_ones": "The border holds the labels, not ones: b enters as yᵢ b, and Σ αᵢ "
            "yᵢ = 0.",
            "last_entry": "The last equation is Σ αᵢ yᵢ = 0, so the right side ends in 0.",
            "signed_alpha": "Those are the products yᵢ αᵢ. Multiply by y to get α.",
        },
    ),
    Exercise(
        "least_squares_alpha",
        parameters="X Y",
        cases=[
            arrays([[2]], [6]),
            arrays([[1], [2]], [1, 3]),
            arrays([[1, 1, 0], [0, 2, 1]], [2, -1]),
            arrays([[1, 0], [1, 1], [1, 3]], [1, 2, 2]),
            arrays([[1, 2], [2, 4], [1, 2]], [1, 0, 3]),
        ],
        expected=lambda X, Y: coefficients(X.T, coefficients(X, Y)),
        compared_by=as_coefficients,
        shown_as="Xᵀα",
        errors={"LinAlgError": "singular"},
        mistakes={
            "fitted_values": lambda X, Y: X @ coefficients(X, Y),
            "beta": coefficients,
        },
        advice={
            "singular": "This matrix has no inverse. np.linalg.pinv and np.linalg.lstsq work for "
            "any shape and rank.",
            "fitted_values": "Those are the fitted values Xβ. One inverse is missing: you need "
            "Xᵀα = β.",
            "beta": "That is β, with one entry per variable. α has one per example.",
        },
    ),
]
