"""Exercises of lesson 5."""

import math
from collections.abc import Callable

import numpy as np

from helpers import boosting, datasets
from helpers.boosting import Stump
from helpers.exercises.kit.feedback import Exercise, arrays
from helpers.inputs import Array


def error(weights: Array, y: Array, votes: Array) -> float:
    return float(weights.sum() - weights @ (y * votes)) / 2


def alpha_for(epsilon: float) -> float:
    weights, agrees = np.array([1 - epsilon, epsilon]), np.array([1, -1])
    return boosting.weigh(Stump(None, math.inf, 1), agrees, weights, []).alpha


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
            found.append(factor * alpha_for(error(weights, y, votes)))
            weights = update(weights, found[-1], y, votes)
        return found

    return alphas


def reversed_update(weights: Array, alpha: float, y: Array, votes: Array) -> Array:
    return updated(weights, -alpha, y, votes)


NO_HALF = "The ½ is missing: α = ½ ln((1 − ε)/ε)."
NOT_NORMALISED = "The weights are not normalised. Divide them by their sum, which is Z."
SIGN = "The sign in the exponent is reversed, so the mistakes lose weight. It is exp(−α y h)."

EXERCISES = {
    "weighted_error": Exercise(
        parameters="weights y votes",
        cases=[
            arrays([0.75, 0.25], [1, -1], [1, 1]),
            arrays([0.5, 0.5], [1, -1], [1, -1]),
            arrays([0.5, 0.5], [1, -1], [-1, 1]),
            arrays([0.1, 0.2, 0.3, 0.4, 0], [1, 1, -1, -1, 1], [-1, 1, 1, -1, -1]),
        ],
        due=error,
        mistakes={
            "That is the plain error rate. Add up the weights of the mistakes.": (
                lambda weights, y, votes: np.mean(y != votes)
            ),
            "That counts the mistakes. Add up their weights.": (
                lambda weights, y, votes: np.sum(y != votes)
            ),
            "That is the weight of the points that are right.": lambda *case: 1 - error(*case),
            "The weights already sum to 1, so do not divide by n.": (
                lambda weights, y, votes: error(weights, y, votes) / len(y)
            ),
            "With labels ±1, |y − h| is 2 at a mistake, not 1.": lambda *case: 2 * error(*case),
        },
    ),
    "alpha": Exercise(
        parameters="epsilon",
        cases=[(0.25,), (0.5,), (0.1,), (0.75,), (1e-9,)],
        due=alpha_for,
        mistakes={
            NO_HALF: lambda epsilon: 2 * alpha_for(epsilon),
            "The fraction is upside down. A good stump, with a small ε, must get a large α.": (
                lambda epsilon: -alpha_for(epsilon)
            ),
            "Keep the sign: a stump that is worse than chance gets a negative vote.": (
                lambda epsilon: abs(alpha_for(epsilon))
            ),
            "That is the logarithm in base 10. Use the natural one.": (
                lambda epsilon: alpha_for(epsilon) / math.log(10)
            ),
            "That is the logarithm in base 2. Use the natural one.": (
                lambda epsilon: alpha_for(epsilon) / math.log(2)
            ),
            "Mind the brackets: the logarithm is of the whole fraction (1 − ε)/ε.": (
                lambda epsilon: math.log(1 - epsilon) / epsilon / 2
            ),
        },
    ),
    "weight_update": Exercise(
        parameters="weights alpha y votes",
        cases=[
            arrays([0.5, 0.5], math.log(2), [1, -1], [1, 1]),
            arrays([0.25, 0.75], 0.0, [1, -1], [1, 1]),
            arrays([0.2, 0.3, 0.5], 1.0, [1, -1, -1], [1, -1, -1]),
            arrays([0.1, 0.2, 0.3, 0.4, 0], 0.4, [1, 1, -1, -1, 1], [-1, 1, 1, -1, -1]),
        ],
        due=updated,
        mistakes={
            NOT_NORMALISED: unnormalised,
            SIGN: reversed_update,
            f"Two things. {SIGN} {NOT_NORMALISED}": lambda w, a, y, h: unnormalised(w, -a, y, h),
            "Only one group changes. The mistakes are multiplied by exp(α), and the others by "
            "exp(−α).": lambda w, a, y, h: updated(w, a / 2, y, h),
            "The label is missing from the exponent: y h is what tells right from wrong.": (
                lambda w, a, y, h: updated(w, a, np.ones(len(y)), h)
            ),
            "The old weights are forgotten. Multiply them by the exponential.": (
                lambda w, a, y, h: updated(np.ones(len(y)), a, y, h)
            ),
        },
    ),
    "adaboost": Exercise(
        parameters="X y rounds",
        cases=[
            (*datasets.eight_points(), 1),
            (*datasets.eight_points(), 2),
            (*datasets.eight_points(), 6),
            arrays([[1], [2], [3], [4], [5]], [1, 1, -1, 1, 1], 4),
        ],
        due=lambda X, y, rounds: [r.alpha for r in boosting.fit(X, y, rounds=rounds).rounds],
        mistakes={
            "Every round is the same, because the weights never change. Keep the updated ones.": (
                faulty_loop(update=lambda weights, *_: weights)
            ),
            NO_HALF: faulty_loop(factor=2),
            NOT_NORMALISED: faulty_loop(update=unnormalised),
            SIGN: faulty_loop(update=reversed_update),
        },
    ),
}
