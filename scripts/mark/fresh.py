"""Random inputs for each exercise, of the same kinds as those that the student sees.

Each is drawn again until rounding can decide nothing: no near tie, no score near 0, and no matrix
that is nearly singular. The examples that a student has to find take no input.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from helpers import boosting, risk, svm
from helpers.exercises import EXERCISES, reproducing
from helpers.exercises.kit.exercise import Case, Exercise
from helpers.inputs import Array

CASES = 8
Cases = dict[str, list[Case]]


def draw(seed: int, names: Sequence[str]) -> Cases:
    """An exercise's cases depend on the seed and on its name alone."""
    return {name: _cases(name, np.random.default_rng([seed, *name.encode()])) for name in names}


def _cases(name: str, rng: Generator) -> list[Case]:
    cases: list[Case] = []
    while EXERCISES[name].parameters and len(cases) < CASES:
        if case := GENERATORS[name](rng):
            cases.append(case)
    return cases


def exercise_on(name: str, cases: Sequence[Case]) -> Exercise:
    """The exercise on other cases. Its usual mistakes were looked for on its own."""
    exercise = EXERCISES[name]
    expected = REFERENCES.get(name, exercise.expected)
    return replace(exercise, cases=cases, expected=expected, mistakes={}, builds_on={})


def margin(w: Array, b: float, X: Array, y: Array) -> float:
    return float(min(y * (X @ w + b)) / np.linalg.norm(w))


def qp_matrices(X: Array, y: Array) -> tuple[Array, ...]:
    A = np.diag(np.r_[np.ones(X.shape[1]), 0])
    return A, np.zeros(len(A)), -y[:, None] * np.c_[X, np.ones(len(y))], -np.ones(len(y))


# In helpers, these two read their answers from a table, so as not to hold the solution.
REFERENCES: dict[str, Callable[..., Any]] = {"margin": margin, "qp_matrices": qp_matrices}


def size(rng: Generator, least: int, most: int) -> int:
    return int(rng.integers(least, most + 1))


def whole(rng: Generator, *shape: int, most: int = 5) -> Array:
    return rng.integers(-most, most + 1, shape).astype(float)


def tenths(rng: Generator, *shape: int, most: int = 3) -> Array:
    return whole(rng, *shape, most=10 * most) / 10


def labels(rng: Generator, n: int, each: int = 1) -> Array:
    return rng.permutation(np.r_[[1.0, -1.0] * each, rng.choice([1.0, -1.0], n - 2 * each)])


def word(rng: Generator, letters: str, least: int, most: int) -> str:
    return "".join(rng.choice(list(letters), size(rng, least, most)))


def two_maps(rng: Generator) -> Case:
    n = size(rng, 2, 5)
    return tenths(rng, n, size(rng, 1, 3)), tenths(rng, n, size(rng, 1, 3))


def kernel_and_items(rng: Generator) -> tuple[Callable[..., float], Callable[[], Any]]:
    """A kernel, and a function that draws some items for it."""
    if rng.random() < 0.25:
        words = lambda: [word(rng, "aegmnr", 1, 5) for _ in range(size(rng, 2, 4))]  # noqa: E731
        return reproducing.common_letters, words
    shape = [2] * size(rng, 0, 1)
    k = reproducing.gaussian if rng.random() < 0.5 else reproducing.product
    return k, lambda: tenths(rng, size(rng, 2, 4), *shape, most=1)


def sample(rng: Generator) -> Case:
    k, items = kernel_and_items(rng)
    return k, items()


def two_functions(rng: Generator) -> Case:
    k, items = kernel_and_items(rng)
    X, Z = items(), items()
    return k, tenths(rng, len(X)), X, tenths(rng, len(Z)), Z


def line_and_points(rng: Generator) -> Case | None:
    n, width = size(rng, 2, 6), size(rng, 1, 3)
    w = tenths(rng, width)
    return (w, size(rng, -30, 30) / 10, tenths(rng, n, width), labels(rng, n)) if w.all() else None


def separable(rng: Generator) -> Case | None:
    width = size(rng, 1, 2)
    X = rng.permutation(np.unique(whole(rng, size(rng, 3, 6), width, most=7), axis=0))
    y = np.sign(X @ whole(rng, width) + size(rng, -5, 5) + 0.5)
    return (X, y) if np.ptp(y) else None


def solved_dual(rng: Generator) -> Case | None:
    if not (case := separable(rng)):
        return None
    alpha = svm.fit(*case).alpha.copy()
    return (alpha, *case) if ((alpha == 0) | (alpha > 0.02) & (alpha < 5)).all() else None


def support_set(rng: Generator) -> Case | None:
    n = size(rng, 2, 3)
    X, y = whole(rng, n, size(rng, n - 1, 2)), labels(rng, n)
    system = np.block([[np.outer(y, y) * (X @ X.T), y[:, None]], [y, 0]])
    values = np.linalg.svd(system, compute_uv=False)
    return (X, y) if values[-1] > values[0] / 300 else None


def regression(rng: Generator) -> Case | None:
    """Where a singular value is 0, what rounding leaves of it must be below any usual cut-off."""
    n, width = size(rng, 2, 4), size(rng, 1, 3)
    rank = size(rng, 1, min(n, width))
    X = whole(rng, n, rank, most=2) @ whole(rng, rank, width, most=2)
    for matrix in (X, X.T, X @ X.T, X.T @ X):
        values = np.linalg.svd(matrix)[1]
        if values[rank - 1] <= values[0] / 30 or (values[rank:] > 1e-16 * values[0]).any():
            return None
    return X, tenths(rng, n)


def weighted_votes(rng: Generator) -> Case:
    n = size(rng, 3, 8)
    weights, y = rng.uniform(0.2, 1, n), labels(rng, n)
    return weights / weights.sum(), y, y * labels(rng, n)


def round_to_update(rng: Generator) -> Case:
    weights, y, votes = weighted_votes(rng)
    return weights, rng.uniform(0.1, 1.5), y, votes


def boosting_run(rng: Generator) -> Case | None:
    """In each round, one stump is clearly the best, and it is neither perfect nor useless."""
    n, rounds = size(rng, 7, 10), size(rng, 2, 4)
    X, y = whole(rng, n, 2, most=9), labels(rng, n, each=2)
    above = np.vstack([np.where(x >= x[:, None], 1, -1) for x in X.T])
    mistakes = np.unique(np.vstack([above, -above]), axis=0) != y
    history = boosting.fit(X, y, rounds=rounds).rounds
    for done in history:
        best, second = np.sort(mistakes @ done.weights)[:2]
        if not 0.05 < best < min(second - 0.001, 0.45):
            return None
    return (X, y, rounds) if len(history) == rounds else None


def sample_to_leave_out(rng: Generator) -> Case | None:
    """A free support vector pins b in each fit, and no left-out score is near 0."""
    n, C = size(rng, 6, 7), float(rng.choice([0.5, 1, 10]))
    y = labels(rng, n, each=3)
    X = whole(rng, n, 2, most=3) + np.outer(y, whole(rng, 2, most=2))
    missed = []
    for i in range(n):
        model = svm.fit(np.delete(X, i, axis=0), np.delete(y, i), C=C)
        score = X[i] @ model.w + model.b
        is_free = (model.alpha > C / 1000) & (model.alpha < 0.99 * C)
        if abs(score) < 0.1 or not is_free.any():
            return None
        missed.append(y[i] * score < 0)
    return (X, y, C) if any(missed) else None


def separable_gram(rng: Generator) -> Case | None:
    """Whole numbers, so that a score of 0 is exactly 0."""
    X = whole(rng, size(rng, 3, 6), 3, most=3)
    y = np.sign(X @ whole(rng, 3, most=2))
    if not (y.all() and np.ptp(y)):
        return None
    return (X @ X.T, y) if 3 <= len(risk.perceptron(X @ X.T, y)) <= 12 else None


def tosses(rng: Generator) -> Case:
    n = size(rng, 2, 5)
    X = whole(rng, n, 2, most=2)
    return X @ X.T + np.eye(n), size(rng, 5, 40) / 10, rng.choice([1.0, -1.0], (size(rng, 2, 7), n))


def labels_to_deal(rng: Generator) -> Case:
    k = size(rng, 2, 5)
    return labels(rng, 2 * k + size(rng, 2, 20), each=k), k


def train_and_test(rng: Generator) -> Case:
    """Whole numbers, so that a constant column has a deviation of exactly 0."""
    width = size(rng, 2, 3)
    train, test = (whole(rng, size(rng, 3, 6), width, most=9) for _ in range(2))
    if rng.random() < 0.3:
        train[:, rng.integers(width)] = size(rng, -9, 9)
    return train, test


def error_rates(rng: Generator) -> Case:
    """Eighths, on two or four folds: the statement settles ties, and here a tie is exact."""
    return (rng.integers(0, 6, (size(rng, 2, 4), size(rng, 2, 4), 2 * size(rng, 1, 2))) / 8,)


def trials(rng: Generator) -> Case:
    n = size(rng, 5, 300)
    return size(rng, 1, n - 1), n, size(rng, 100, 300) / 100


GENERATORS: dict[str, Callable[[Generator], Case | None]] = {
    "sum_features": two_maps,
    "product_features": two_maps,
    "quadratic_features": lambda rng: (tenths(rng, size(rng, 2, 8), 2),),
    "gram_matrix": sample,
    "inner_product": two_functions,
    "substrings": lambda rng: (word(rng, "abc", 3, 10), size(rng, 1, 4)),
    "spectrum": lambda rng: (word(rng, "ab", 4, 12), word(rng, "ab", 4, 12), size(rng, 1, 3)),
    "margin": line_and_points,
    "qp_matrices": separable,
    "primal_from_dual": solved_dual,
    "support_system": support_set,
    "least_squares_alpha": regression,
    "weighted_error": weighted_votes,
    "alpha": lambda rng: (rng.uniform(0.02, 0.45) + 0.53 * size(rng, 0, 1),),
    "weight_update": round_to_update,
    "adaboost": boosting_run,
    "leave_one_out": sample_to_leave_out,
    "kernel_perceptron": separable_gram,
    "rademacher": tosses,
    "stratified_folds": labels_to_deal,
    "standardise": train_and_test,
    "choose": error_rates,
    "wilson_interval": trials,
}
