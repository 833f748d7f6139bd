import numpy as np
import pytest

from helpers import gram, kernels
from tests.support.reference import exact, load


def square(entries):
    return np.atleast_2d(exact(entries))


@pytest.mark.parametrize("case", load("not_kernels").values(), ids=load("not_kernels"))
def test_each_look_alike_gets_a_witness(case):
    K = square(case["gram"])
    report = gram.check_psd(K)
    assert not report.is_psd
    assert report.witness @ K @ report.witness < 0


@pytest.mark.parametrize(
    "case", load("surprising_kernels").values(), ids=load("surprising_kernels")
)
def test_each_surprising_kernel_passes(case):
    report = gram.check_psd(square(case["gram"]))
    assert (report.is_psd, report.witness) == (True, None)
    assert report.eigenvalues.prod() == pytest.approx(exact(case["determinant"]), abs=1e-12)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_rounding_raises_no_false_alarm(dtype):
    assert gram.check_psd(kernels.Linear()(1000 * np.c_[1:21]).astype(dtype)).is_psd
    rng = np.random.default_rng(0)
    for _ in range(200):
        n, d = rng.integers(1, 30), rng.integers(1, 6)
        X = (rng.normal(size=(n, d)) * 10.0 ** rng.integers(-6, 7, size=(n, 1))).astype(dtype)
        assert gram.check_psd(X @ X.T).is_psd


def test_a_small_violation_is_caught_at_any_scale():
    rng = np.random.default_rng(1)
    for _ in range(100):
        V = np.linalg.qr(rng.normal(size=(6, 6))).Q
        scales = 10.0 ** rng.integers(-6, 7, size=6)
        K = (V * [-1e-11, 1, 1, 2, 2, 3]) @ V.T * np.outer(scales, scales)
        c = gram.check_psd(K).witness
        assert c @ K @ c < 0


@pytest.mark.parametrize("K", [[[0, 1e-9], [1e-9, 5]], [[0, 1], [1, 0]], [[1e9, 0], [0, -1e-9]]])
def test_a_zero_or_negative_diagonal_has_its_own_witness(K):
    c = gram.check_psd(K).witness
    assert c @ K @ c < 0


def test_a_zero_row_is_psd():
    assert gram.check_psd([[0, 0], [0, 2]]).is_psd
    assert gram.check_psd([[0]]).is_psd


@pytest.mark.parametrize(
    ("K", "reason"),
    [
        ([[1, 5], [0, 1]], "not symmetric"),
        ([[1, 2]], "square"),
        ([], "square"),
        ([[np.nan]], "NaN"),
    ],
)
def test_bad_matrices_are_refused(K, reason):
    with pytest.raises(ValueError, match=reason):
        gram.check_psd(K)
