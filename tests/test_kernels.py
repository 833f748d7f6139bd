import math

import numpy as np
import pytest

from helpers import gram, kernels
from helpers.kernels import Gaussian, Linear, Pairwise, Polynomial
from tests.support.reference import load


def random_kernel(rng, depth):
    """A kernel with a finite map, built by the closure rules, and the same as a plain function."""
    if depth == 0:
        d, c = int(rng.integers(4)), float(rng.integers(3))
        leaves = [
            (Linear(), lambda x, z: x @ z),
            (Polynomial(degree=d, coef0=c), lambda x, z: (c + x @ z) ** d),
        ]
        return leaves[rng.integers(2)]
    (k, f), (k2, g), c = random_kernel(rng, depth - 1), random_kernel(rng, 0), rng.random()
    rules = [
        (c * k, lambda x, z: c * f(x, z)),
        (c + k, lambda x, z: c + f(x, z)),
        (k + k2, lambda x, z: f(x, z) + g(x, z)),
        (k * k2, lambda x, z: f(x, z) * g(x, z)),
        (k**2, lambda x, z: f(x, z) ** 2),
        (k.normalized(), lambda x, z: f(x, z) / math.sqrt(f(x, x) * f(z, z))),
    ]
    return rules[rng.integers(len(rules))]


@pytest.mark.parametrize("seed", range(60))
def test_closure_rules_match_their_formulas_and_their_feature_maps(seed):
    rng = np.random.default_rng(seed)
    k, f = random_kernel(rng, 2)
    X, Z = rng.normal(size=(7, 2)), rng.normal(size=(3, 2))
    features = k.features(X)
    assert k(X, Z) == pytest.approx(np.array([[f(x, z) for z in Z] for x in X]))
    assert features @ features.T == pytest.approx(k(X), rel=1e-9, abs=1e-9)
    assert k.diagonal(X) == pytest.approx(k(X).diagonal())
    assert features.shape == (7, k.dimension(X))
    assert gram.check_psd(k(X)).is_psd
    assert gram.check_psd((k * Gaussian(gamma=0.3) + Gaussian())(X)).is_psd


@pytest.mark.parametrize("case", load("polynomial_features")["maps"])
def test_polynomial_features_are_the_scaled_monomials(case):
    x = np.array([2.0, 3, 5])[: case["input_dimension"]]
    due = np.sqrt(case["squared_coefficients"]) * np.prod(x ** np.array(case["exponents"]), axis=1)
    assert Polynomial(degree=case["degree"]).features([x])[0] == pytest.approx(due)


def test_the_algebra_keeps_the_repeats_that_polynomial_merges():
    assert ((1 + Linear()) ** 2).features([[2, 3]]).tolist() == [[1, 2, 3, 2, 4, 6, 3, 6, 9]]


def test_gaussian_is_exact_far_from_the_origin():
    assert Gaussian(gamma=0.5)([[1e8, 1e8]], [[1e8 + 1, 1e8 + 1]])[0, 0] == pytest.approx(
        1 / math.e
    )


@pytest.mark.parametrize(
    ("build", "reason"),
    [
        (lambda: -1 * Linear(), "negative"),
        (lambda: -Linear(), "negative"),
        (lambda: Linear() + -1, "negative"),
        (lambda: Linear() - Gaussian(), "difference"),
        (lambda: Linear() ** 0.5, "fractional"),
        (lambda: Linear() ** -1, "negative"),
        (lambda: math.nan * Linear(), "finite"),
        (lambda: Polynomial(degree=1.5), "fractional"),
        (lambda: Polynomial(coef0=-1), "coef0"),
        (lambda: Gaussian(gamma=0), "gamma"),
        (lambda: Linear() + min, "Pairwise"),
        (lambda: (1 + Gaussian()).features([[1]]), "no known finite feature map"),
        (lambda: Polynomial(degree=9)([[1e30]]), "NaN or inf"),
        (lambda: Pairwise(min).normalized()([-1]), "< 0"),
        (lambda: Pairwise(lambda x, z: x * z)([[1, 2]]), "one number"),
    ],
)
def test_what_is_no_kernel_is_refused_with_the_reason(build, reason):
    with pytest.raises(ValueError, match=reason):
        build()


def test_pairwise_takes_items_of_any_kind():
    jaccard = Pairwise(lambda x, z: len(x & z) / len(x | z))
    assert (2 * jaccard)([{1}, {1, 2}]).tolist() == [[2, 1], [1, 2]]
    assert Pairwise(math.gcd)(np.array([4, 6])).tolist() == [[4, 2], [2, 6]]
    assert Pairwise(lambda x, z: x - z)([0, 1]).tolist() == [[0, -1], [1, 0]]


def test_display_follows_the_expression():
    k = np.float64(2) * (1 + Linear()) ** 2 + Gaussian(gamma=3).normalized()
    assert repr(k) == "2 * (1 + Linear()) ** 2 + Gaussian(gamma=3.0).normalized()"


def test_a_kernel_works_in_scikit_learn():
    from sklearn.base import clone
    from sklearn.svm import SVC

    X, y = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]
    model = clone(SVC(kernel=(1 + kernels.Linear()) ** 2)).fit(X, y)
    assert model.decision_function([[2, 3]]) == pytest.approx([6], abs=0.05)
