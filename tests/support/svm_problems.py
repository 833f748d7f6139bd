"""Small SVM problems of the kinds that break solvers."""

import math

import numpy as np

from helpers import kernels

KERNELS = {
    "linear": [kernels.Linear()],
    "polynomial": [
        kernels.Polynomial(degree=2),
        kernels.Polynomial(degree=3),
        kernels.Polynomial(degree=2, coef0=0),
        (1 + kernels.Linear()) ** 2,
    ],
    "gaussian": [kernels.Gaussian(gamma=gamma) for gamma in (0.01, 1, 10)],
}


def awkward_points(rng, n, d):
    shape = rng.choice(["cloud", "grid", "line", "duplicates"])
    X = {
        "cloud": rng.normal(size=(n, d)).round(3),
        "grid": rng.integers(-2, 3, size=(n, d)) * 1.0,
        "line": rng.integers(-5, 6, size=(n, 1)) * rng.integers(1, 4, size=d) * 1.0,
        "duplicates": rng.normal(size=(n // 2 + 1, d))[rng.integers(n // 2 + 1, size=n)],
    }[shape]
    scores = X @ rng.normal(size=d) + rng.choice([0, 0.5, 10]) * rng.normal(size=n)
    y = np.where(scores > np.median(scores), 1, -1)
    y[scores.argmin()], y[len(y) - 1 - scores[::-1].argmax()] = -1, 1
    units = rng.choice(["plain", "scaled", "mixed", "offset"])
    if units == "scaled":
        X = X * 10.0 ** rng.integers(-6, 7)
    if units == "mixed":
        X = X * 10.0 ** rng.integers(-3, 6, size=d)
    if units == "offset":
        X = X + 10.0 ** rng.integers(1, 9)
    return X, y


def awkward_problem(rng, family, most=16):
    X, y = awkward_points(rng, rng.integers(2, most), rng.integers(1, 4))
    kernel = KERNELS[family][rng.integers(len(KERNELS[family]))]
    return X, y, rng.choice([0.01, 1, 100, 1e6, 1e10, math.inf]), kernel


def on_a_grid(rng):
    """Random labels on a few integer points, so that twins and ties abound, and a C."""
    n = rng.integers(2, 12)
    y = rng.permutation([1, -1, *rng.choice([1, -1], n - 2)])
    X = rng.integers(-2, 3, size=(n, rng.integers(1, 4)))
    return X, y, rng.choice([0.01, 0.1, 1, 100, math.inf])


def edited(rng, X, y):
    """The same data with one point moved, added, removed or relabelled."""
    X, y, (i, j) = X.copy(), y.copy(), rng.integers(len(y), size=2)
    match rng.choice(["move", "add", "remove", "relabel"]):
        case "move":
            X[i] = X[j] + rng.choice([0, 0.3]) * X.std(axis=0) * rng.normal(size=X.shape[1])
        case "add":
            X, y = np.insert(X, i, (X[i] + X[j]) / 2, axis=0), np.insert(y, i, y[j])
        case "remove" if (y == y[i]).sum() > 1:
            X, y = np.delete(X, i, axis=0), np.delete(y, i)
        case "relabel" if (y == y[i]).sum() > 1:
            y[i] = -y[i]
    return X, y
