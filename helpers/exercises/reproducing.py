"""Exercises of lesson 2."""

import math
from typing import Any

import numpy as np

from helpers import gram, kernels, rkhs
from helpers.exercises.kit.feedback import Exercise, Wrong, arrays, numbers, parts, search_exercise


def product(x: Any, z: Any) -> float:
    """k(x, z) = ⟨x, z⟩"""
    return float(np.dot(x, z))


def gaussian(x: Any, z: Any) -> float:
    """k(x, z) = exp(−‖x − z‖²)"""
    return math.exp(-np.sum(np.subtract(x, z) ** 2))


def common_letters(x: str, z: str) -> int:
    """k(x, z) = the number of distinct letters in both x and z"""
    return len(set(x) & set(z))


def verify_witness(answer: Any) -> None:
    x, c = (numbers(part).ravel() for part in parts(answer, "points", "c"))
    if len(x) != len(c) or not 1 <= len(x) <= 1000:
        raise Wrong("Give from 1 to 1,000 real numbers as points, and one coefficient for each.")
    K = (np.outer(x, x) - 1) ** 2
    if not (np.isfinite(K).all() and np.isfinite(c).all()):
        raise Wrong("The points, their Gram matrix and c must be finite.")
    form = c @ K @ c
    if form < -1e-14 * (np.abs(c) @ K @ np.abs(c)):
        return
    if len(x) == 1:
        advice = "One point cannot do it, since k(x, x) is a square."
    elif gram.check_psd(K).is_psd:
        advice = "No c can work: on these points K is PSD. Look for k(x, z)² > k(x, x) k(z, z)."
    elif (c >= 0).all() or (c <= 0).all():
        advice = "These points can work. But every entry of K is ≥ 0, so c needs both signs."
    else:
        advice = "These points can work. Shift the weight of c towards the smaller diagonal entry."
    raise Wrong(f"cᵀKc = {form:.4g}, which is not below 0. {advice}")


def gram_matrix(k: Any, X: Any, Z: Any = None) -> Any:
    return kernels.Pairwise(k)(X, Z)


def inner_product(k: Any, a: Any, X: Any, b: Any, Z: Any) -> float:
    kernel = kernels.Pairwise(k)
    return rkhs.Function(kernel, X, a).inner(rkhs.Function(kernel, Z, b))


EXERCISES = {
    "gram_matrix": Exercise(
        parameters="k X",
        cases=[
            (product, [3]),
            (product, [1, 2]),
            (gaussian, [0, 1, 1]),
            arrays(gaussian, [[0, 0], [1, 0], [0.5, -1]]),
            (common_letters, ["gram", "margin", ""]),
        ],
        due=gram_matrix,
        mistakes={
            "That is only the diagonal. Every point must meet every other.": (
                lambda k, X: gram_matrix(k, X).diagonal()
            ),
            "Only the upper triangle is filled. Set K[j, i] as well as K[i, j].": (
                lambda k, X: np.triu(gram_matrix(k, X))
            ),
            "Only the lower triangle is filled. Set K[j, i] as well as K[i, j].": (
                lambda k, X: np.tril(gram_matrix(k, X))
            ),
            "The values were cut to integers. Store them in an array of floats.": (
                lambda k, X: np.trunc(gram_matrix(k, X))
            ),
            "That is the linear kernel, whatever k is. Call the k that you are given.": (
                lambda k, X: gram_matrix(product, X)
            ),
        },
    ),
    "witness": search_exercise(verify_witness, due="points and a c with cᵀKc < 0"),
    "inner_product": Exercise(
        parameters="k a X b Z",
        cases=[
            arrays(product, [2], [3], [5], [-1]),
            arrays(gaussian, [1, -2], [0, 1], [3, 1], [0.5, 2]),
            arrays(product, [2, -1], [1, 2], [4], [3]),
            arrays(gaussian, [1, 2], [[0, 0], [1, 1]], [1, -1, 3], [[1, 0], [0, 0], [2, 1]]),
            (common_letters, np.array([1.0, 2]), ["gram", "map"], np.array([3.0]), ["margin"]),
        ],
        due=inner_product,
        mistakes={
            "That is the dot product of the coefficients, which would need the k(·, x) to be "
            "orthonormal. Weigh each aᵢbⱼ by k(xᵢ, zⱼ).": lambda k, a, X, b, Z: a @ b,
            "You paired term i with term i only. The sum is over every i and every j.": (
                lambda k, a, X, b, Z: np.trace(np.outer(a, b) * gram_matrix(k, X, Z))
            ),
            "You compared X with itself. The centres of g are Z.": (
                lambda k, a, X, b, Z: a @ gram_matrix(k, X) @ b
            ),
            "The matrix is transposed: a goes with X, and b with Z.": (
                lambda k, a, X, b, Z: a @ gram_matrix(k, Z, X) @ b
            ),
        },
    ),
}
