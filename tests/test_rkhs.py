import numpy as np
import pytest

from helpers import kernels, rkhs, strings


@pytest.mark.parametrize("seed", range(10))
def test_the_inner_product_is_that_of_the_feature_vectors(seed):
    rng, k = np.random.default_rng(seed), kernels.Polynomial(degree=2)
    f, g = (rkhs.Function(k, rng.normal(size=(n, 2)), rng.normal(size=n)) for n in (4, 3))
    u, v = (h.coefficients @ k.features(h.centers) for h in (f, g))
    x = rng.normal(size=(1, 2))
    assert f.inner(g) == pytest.approx(u @ v)
    assert (np.float64(2) * f - g).norm() == pytest.approx(np.linalg.norm(2 * u - v))
    assert f.inner(rkhs.Function(k, x, [1])) == pytest.approx(f(x)[0])
    assert (f + g)(x) == pytest.approx(k.features(x) @ (u + v))


def test_two_expansions_of_one_function_are_at_distance_zero():
    k = kernels.Linear()
    assert (rkhs.Function(k, [1], [2]) - rkhs.Function(k, [2], [1])).norm() == 0


def test_functions_of_strings():
    f = rkhs.Function(strings.Spectrum(length=2), ["abab", "b"], [2, 5])
    assert (f + f)(["ab", "c"]).tolist() == [8, 0]


def test_ridge_is_linear_ridge_for_the_linear_kernel():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(9, 3)), rng.normal(size=9)
    w = np.linalg.solve(X.T @ X + 0.7 * np.eye(3), X.T @ y)
    assert rkhs.ridge(kernels.Linear(), X, y, penalty=0.7)(np.eye(3)) == pytest.approx(w)


def test_no_penalty_interpolates_with_the_least_norm_or_says_that_it_cannot():
    f = rkhs.ridge(kernels.Linear(), [[1, 0, 1], [0, 1, 1]], [1, 3], penalty=0)
    assert f.norm() ** 2 == pytest.approx(14 / 3)
    with pytest.raises(ValueError, match="cannot pass through"):
        rkhs.ridge(kernels.Gaussian(), [1, 1], [0, 1], penalty=0)


def test_spaces_do_not_mix_and_a_non_kernel_has_no_norm():
    with pytest.raises(ValueError, match="same kernel"):
        rkhs.Function(kernels.Linear(), [1], [1]) + rkhs.Function(kernels.Gaussian(), [1], [1])
    with pytest.raises(ValueError, match="not a kernel"):
        rkhs.Function(kernels.Pairwise(max), [1, 2], [1, -1]).norm()
