"""Exercises of lesson 5."""

import math
from collections.abc import Callable

import numpy as np

from helpers import boosting, datasets
from helpers.boosting import best_alpha
from helpers.exercises.kit.exercise import Exercise, arrays
from helpers.inputs import Array


def weighted_error(weights: Array, y: Array, votes: Array) -> float:
    return float(weights.sum() - weights @ (y * votes)) / 2


def updated(weights: Array, alpha: float, y: Array, votes: Array) -> Array:
    with np.errstate(divide="ignore"):
        return boosting.weights_from(alpha * y * votes - np.log(weights))


def unnormalised(weights: Array, alpha: float, y: Array, votes: Array) -> Array:
    return weights * np.exp(-alpha * y * votes)


def faulty_loop(
    *, update: Callable[..., Array] = updated, factor: float = 1
) -> Callable[..., list[float]]:
    """AdaBoost with its update replaced, or its α multiplied by a factor."""

    def alphas(X: Array, y: Array, rounds: int) -> list[float]:
        weights, found = np.full(len(y), 1 / len(y)), []
        for _ in range(rounds):
            votes = boosting.best_stump(X, y, weights)(X)
            found.append(factor * best_alpha(weighted_error(weights, y, votes)))
            weights = update(weights, found[-1], y, votes)
        return found

    return alphas


def reversed_update(weights: Array, alpha: float, y: Array, votes: Array) -> Array:
    return updated(weights, -alpha, y, votes)


NO_HALF = "The ½ is missing: α = ½ ln((1 − ε)/ε)."
NOT_NORMALISED = "The weights are not normalised. Divide them by their sum, which is Z."
SIGN = "The sign in the exponent is reversed, so the mistakes lose weight. It is exp(−α y h)."

EXERCISES = [
    Exercise(
        "weighted_error",
        parameters="weights y votes",
        cases=[
            arrays([0.75, 0.25], [1, -1], [1, 1]),
            arrays([0.5, 0.5], [1, -1], [1, -1]),
            arrays([0.5, 0.5], [1, -1], [-1, 1]),
            arrays([0.1, 0.2, 0.3, 0.4, 0], [1, 1, -1, -1, 1], [-1, 1, 1, -1, -1]),
        ],
        expected=weighted_error,
        mistakes={
            "error_rate": lambda weights, y, votes: np.mean(y != votes),
            "count": lambda weights, y, votes: np.sum(y != votes),
            "right_points": lambda *case: 1 - weighted_error(*case),
            "divided_by_n": lambda weights, y, votes: weighted_error(weights, y, votes) / len(y),
            "doubled": lambda *case: 2 * weighted_error(*case),
        },
        advice={
            "error_rate": "That is the plain error rate. Add up the weights of the mistakes.",
            "count": "That counts the mistakes. Add up their weights.",
            "right_points": "That is the weight of the points that are right.",
            "divided_by_n": "The weights already sum to 1, so do not divide by n.",
            "doubled": "With labels ±1, |y − h| is 2 at a mistake, not 1.",
        },
    ),
    Exercise(
        "alpha",
        parameters="epsilon",
        cases=[(0.25,), (0.5,), (0.1,), (0.75,), (1e-9,)],
        expected=best_alpha,
        mistakes={
            "no_half": lambda epsilon: 2 * best_alpha(epsilon),
            "upside_down": lambda epsilon: -best_alpha(epsilon),
            "no_sign": lambda epsilon: abs(best_alpha(epsilon)),
            "base_10": lambda epsilon: best_alpha(epsilon) / math.log(10),
            "base_2": lambda epsilon: best_alpha(epsilon) / math.log(2),
            "brackets": lambda epsilon: math.log(1 - epsilon) / epsilon / 2,
        },
        advice={
            "no_half": NO_HALF,
            "upside_down": "The fraction is upside down. A good stump, with a small ε, must get a "
            "large α.",
            "no_sign": "Keep the sign: a stump that is worse than chance gets a negative vote.",
            "base_10": "That is the logarithm in base 10. Use the natural one.",
            "base_2": "That is the logarithm in base 2. Use the natural one.",
            "brackets": "Mind the brackets: the logarithm is of the whole fraction (1 − ε)/ε.",
        },
    ),
    Exercise(
        "weight_update",
        parameters="weights alpha y votes",
        cases=[
            arrays([0.5, 0.5], math.log(2), [1, -1], [1, 1]),
            arrays([0.25, 0.75], 0.0, [1, -1], [1, 1]),
            arrays([0.2, 0.3, 0.5], 1.0, [1, -1, -1], [1, -1, -1]),
            arrays([0.1, 0.2, 0.3, 0.4, 0], 0.4, [1, 1, -1, -1, 1], [-1, 1, 1, -1, -1]),
        ],
        expected=updated,
        mistakes={
            "not_normalised": unnormalised,
            "sign": reversed_update,
            "sign_and_not_normalised": lambda w, a, y, h: unnormalised(w, -a, y, h),
            "one_group": lambda w, a, y, h: updated(w, a / 2, y, h),
            "no_label": lambda w, a, y, h: updated(w, a, np.ones(len(y)), h),
            "no_old_weights": lambda w, a, y, h: updated(np.ones(len(y)), a, y, h),
        },
        advice={
            "not_normalised": NOT_NORMALISED,
            "sign": SIGN,
            "sign_and_not_normalised": f"Two things. {SIGN} {NOT_NORMALISED}",
            "one_group": "Only one group changes. The mistakes are multiplied by exp(α), and the "
            "others by exp(−α).",
            "no_label": "The label is missing from the exponent: y h is what tells right from "
            "wrong.",
            "no_old_weights": "The old weights are forgotten. Multiply them by the exponential.",
        },
    ),
    Exercise(
        "adaboost",
        parameters="X y rounds",
        cases=[
            (*datasets.eight_points(), 1),
            (*datasets.eight_points(), 2),
            (*datasets.eight_points(), 6),
            arrays([[1], [2], [3], [4], [5]], [1, 1, -1, 1, 1], 4),
        ],
        expected=lambda X, y, rounds: [r.alpha for r in boosting.fit(X, y, rounds=rounds).rounds],
        mistakes={
            "weights_not_kept": faulty_loop(update=lambda weights, *_: weights),
            "no_half": faulty_loop(factor=2),
            "not_normalised": faulty_loop(update=unnormalised),
            "sign": faulty_loop(update=reversed_update),
        },
        advice={
            "weights_not_kept": "Every round is the same, because the weights never change. Keep "
            "the updated ones.",
            "no_half": NO_HALF,
            "not_normalised": NOT_NORMALISED,
            "sign": SIGN,
        },
    ),
]
