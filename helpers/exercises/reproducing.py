"""Exercises of lesson 2."""

import math
from typing import Any

import numpy as np

from helpers import gram, kernels, rkhs
from helpers.exact import NEGLIGIBLE
from helpers.exercises.kit.exercise import Exercise, arrays, find_an_example, numbers, parts
from helpers.exercises.kit.verdict import Wrong


def product(x: Any, z: Any) -> float:
    """k(x, z) = ⟨x, z⟩"""
    return float(np.dot(x, z))


def gaussian(x: Any, z: Any) -> float:
    """k(x, z) = exp(−‖x − z‖²)"""
    return math.exp(-np.sum(np.subtract(x, z) ** 2))


def common_letters(x: str, z: str) -> int:
    """k(x, z) = the number of distinct letters in both x and z"""
    return len(set(x) & set(z))


NO_WITNESS = {
    "one_point": "One point cannot do it, since k(x, x) is a square.",
    "psd_points": "No c can work: on these points K is PSD. Look for k(x, z)² > k(x, x) k(z, z).",
    "one_sign": "These points can work. But every entry of K is ≥ 0, so c needs both signs.",
    "balance": "These points can work. Shift the weight of c towards the smaller diagonal entry.",
}


def verify_witness(answer: Any) -> None:
    x, c = (numbers(part).ravel() for part in parts(answer, "points", "c"))
    if len(x) != len(c) or not 1 <= len(x) <= 1000:
        raise Wrong(
            "shape", "Give from 1 to 1,000 real numbers as points, and one coefficient for each."
        )
    K = (np.outer(x, x) - 1) ** 2
    if not (np.isfinite(K).all() and np.isfinite(c).all()):
        raise Wrong("not_finite", "The points, their Gram matrix and c must be finite.")
    form = c @ K @ c
    if form < -NEGLIGIBLE * (np.abs(c) @ K @ np.abs(c)):
        return
    if len(x) == 1:
        mistake = "one_point"
    elif gram.check_psd(K).is_psd:
        mistake = "psd_points"
    else:
        mistake = "one_sign" if (c >= 0).all() or (c <= 0).all() else "balance"
    raise Wrong(mistake, f"cᵀKc = {form:.4g}, which is not below 0. {NO_WITNESS[mistake]}")


def gram_matrix(k: Any, X: Any, Z: Any = None) -> Any:
    return kernels.Pairwise(k)(X, Z)


def inner_product(k: Any, a: Any, X: Any, b: Any, Z: Any) -> float:
    kernel = kernels.Pairwise(k)
    return rkhs.Function(kernel, X, a).inner(rkhs.Function(kernel, Z, b))


EXERCISES = [
    Exercise(
        "gram_matrix",
        parameters="k X",
        cases=[
            (product, [3]),
            (product, [1, 2]),
            (gaussian, [0, 1, 1]),
            arrays(gaussian, [[0, 0], [1, 0], [0.5, -1]]),
            (common_letters, ["gram", "margin", ""]),
        ],
        expected=gram_matrix,
        mistakes={
            "diagonal": lambda k, X: gram_matrix(k, X).diagonal(),
            "upper_triangle": lambda k, X: np.triu(gram_matrix(k, X)),
            "lower_triangle": lambda k, X: np.tril(gram_matrix(k, X)),
            "integers": lambda k, X: np.trunc(gram_matrix(k, X)),
            "k_ignored": lambda k, X: gram_matrix(product, X),
        },
        advice={
            "diagonal": "That is only the diagonal. Every point must meet every other.",
            "upper_triangle": "Only the upper triangle is filled. Set K[j, i] as well as K[i, j].",
            "lower_triangle": "Only the lower triangle is filled. Set K[j, i] as well as K[i, j].",
            "integers": "The values were cut to integers. Store them in an array of floats.",
            "k_ignored": "That is the linear kernel, whatever k is. Call the k that you are given.",
        },
    ),
    find_an_example("witness", verify_witness, wanted="points and a c with cᵀKc < 0"),
    Exercise(
        "inner_product",
        parameters="k a X b Z",
        cases=[
            arrays(product, [2], [3], [5], [-1]),
            arrays(gaussian, [1, -2], [0, 1], [3, 1], [0.5, 2]),
            arrays(product, [2, -1], [1, 2], [4], [3]),
            arrays(gaussian, [1, 2], [[0, 0], [1, 1]], [1, -1, 3], [[1, 0], [0, 0], [2, 1]]),
            (common_letters, np.array([1.0, 2]), ["gram", "map"], np.array([3.0]), ["margin"]),
        ],
        expected=inner_product,
        mistakes={
            "dot_product": lambda k, a, X, b, Z: a @ b,
            "same_index": lambda k, a, X, b, Z: np.trace(np.outer(a, b) * gram_matrix(k, X, Z)),
            "X_twice": lambda k, a, X, b, Z: a @ gram_matrix(k, X) @ b,
            "transposed": lambda k, a, X, b, Z: a @ gram_matrix(k, Z, X) @ b,
        },
        advice={
            "dot_product": "That is the dot product of the coefficients, which would need the "
            "k(·, x) to be orthonormal. Weigh each aᵢbⱼ by k(xᵢ, zⱼ).",
            "same_index": "You paired term i with term i only. The sum is over every i and every "
            "j.",
            "X_twice": "You compared X with itself. The centres of g are Z.",
            "transposed": "The matrix is transposed: a goes with X, and b with Z.",
        },
    ),
]
