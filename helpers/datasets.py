"""The course's data. Classification sets come as (X, y), with y = ±1. Nothing is downloaded."""

import unicodedata
from typing import Any

import numpy as np

from helpers import inputs
from helpers.inputs import Array

# Unions, placeholders and test locales, which CLDR lists among its territories.
NOT_PLACES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}
DIRECTION = np.array([0.8, 0.6])  # from the negatives to the positives, in the blobs and the disc


def eight_points() -> tuple[Array, Array]:
    """Four positives at x₁ = ±3, and four negatives between them at x₁ = ±1."""
    X = [[-3, -1], [-3, 1], [3, -1], [3, 1], [-1, -1], [-1, 1], [1, -1], [1, 1]]
    return np.array(X, dtype=float), np.repeat([1, -1], 4)


def xor() -> tuple[Array, Array]:
    """The corners (±1, ±1), with y = x₁x₂."""
    return np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]]), np.repeat([1, -1], 2)


def five_points() -> tuple[Array, Array]:
    """A separable set whose SVM has three support vectors and can be found by hand."""
    return np.array([[0.0, 0], [4, 0], [0, 3], [-1, -1], [4, 3]]), np.array([-1, 1, 1, -1, 1])


def blobs(*, n: int = 40, distance: float = 5.0, seed: int = 0) -> tuple[Array, Array]:
    """Two standard normal clouds in the plane, whose centres are `distance` apart."""
    return _blobs(_alternating(n), distance, np.random.default_rng(seed))


def rings(*, n: int = 40, noise: float = 0.15, seed: int = 0) -> tuple[Array, Array]:
    """Positives around a circle of radius 2.2, and negatives around one of radius 0.9."""
    y = _alternating(n)
    angle = np.linspace(0, 2 * np.pi, len(y), endpoint=False)
    return _rings(y, angle, noise, np.random.default_rng(seed))


def moons(*, n: int = 40, noise: float = 0.2, seed: int = 0) -> tuple[Array, Array]:
    """Two interlocking half circles of radius 2."""
    y = _alternating(n)
    return _moons(y, np.linspace(0, np.pi, len(y)), noise, np.random.default_rng(seed))


# The three above alternate their labels, to look tidy. The samplers below draw every example
# independently, as the theorems of lesson 6 require, so a small sample may lack a class.


def sample_blobs(*, n: int = 40, distance: float = 4.0, seed: Any = 0) -> tuple[Array, Array]:
    """An i.i.d. sample of `blobs`. `seed` is a number, or a numpy Generator to draw from."""
    rng = np.random.default_rng(seed)
    return _blobs(_tossed(n, rng), distance, rng)


def sample_rings(*, n: int = 40, noise: float = 0.15, seed: Any = 0) -> tuple[Array, Array]:
    """An i.i.d. sample of `rings`."""
    y = _tossed(n, rng := np.random.default_rng(seed))
    return _rings(y, rng.uniform(0, 2 * np.pi, len(y)), noise, rng)


def sample_moons(*, n: int = 40, noise: float = 0.2, seed: Any = 0) -> tuple[Array, Array]:
    """An i.i.d. sample of `moons`."""
    y = _tossed(n, rng := np.random.default_rng(seed))
    return _moons(y, rng.uniform(0, np.pi, len(y)), noise, rng)


def sample_disc(*, n: int = 40, margin: float = 0.3, seed: Any = 0) -> tuple[Array, Array]:
    """I.i.d. points, uniform on the unit disc less the band |⟨u, x⟩| < margin, with u = (0.8, 0.6).

    The label is the sign of ⟨u, x⟩.
    """
    if inputs.positive(margin, "margin", zero=True) >= 1:
        raise ValueError(f"margin must be below 1, the radius of the disc, not {margin}.")
    y = _tossed(n, rng := np.random.default_rng(seed))
    half_chord, cap = np.sqrt(1 - margin**2), np.empty((0, 2))
    while len(cap) < len(y):  # two thirds or more of this box is in the disc
        box = rng.uniform([margin, -half_chord], [1, half_chord], size=(len(y), 2))
        cap = np.vstack([cap, box[(box**2).sum(axis=1) <= 1]])
    return y[:, None] * cap[: len(y)] @ [DIRECTION, [-DIRECTION[1], DIRECTION[0]]], y


def iris(*, negative: str = "setosa", positive: str = "versicolor") -> tuple[Array, Array]:
    """Petal length and width, in cm, of 50 flowers from each of two species.

    Measured by Edgar Anderson and published by R. A. Fisher (1936); shipped with scikit-learn.
    """
    from sklearn.datasets import load_iris

    data = load_iris()
    if len({negative, positive} & set(data.target_names)) < 2:
        raise ValueError(f"Choose two different species among {data.target_names.tolist()}.")
    species = data.target_names[data.target]
    kept = np.isin(species, [negative, positive])
    return data.data[kept, 2:], np.where(species[kept] == positive, 1, -1)


def breast_cancer() -> tuple[Array, Array]:
    """30 measurements of cell nuclei for each of 569 tumours; +1 is malignant.

    By W. H. Wolberg, W. N. Street and O. L. Mangasarian (University of Wisconsin); shipped with
    scikit-learn.
    """
    from sklearn.datasets import load_breast_cancer

    data = load_breast_cancer()
    return data.data, np.where(data.target_names[data.target] == "malignant", 1, -1)


def digits(*, negative: int = 3, positive: int = 8) -> tuple[Array, Array]:
    """About 180 handwritten images of each of two digits. A row is 8 × 8 pixels, from 0 to 16.

    By E. Alpaydin and C. Kaynak (Boğaziçi University, 1998); shipped with scikit-learn.
    """
    from sklearn.datasets import load_digits

    if len({negative, positive} & set(range(10))) < 2:
        raise ValueError("Choose two different digits from 0 to 9.")
    X, digit = load_digits(return_X_y=True)
    kept = np.isin(digit, [negative, positive])
    return X[kept], np.where(digit[kept] == positive, 1, -1)


def country_names(language: str) -> dict[str, str]:
    """Lower-case names of countries and territories by two-letter code, in a language such as "fr".

    From the Unicode Consortium's Common Locale Data Repository (CLDR); shipped with Babel.
    """
    from babel import Locale, localedata

    if not localedata.exists(language):
        raise ValueError(f'{language!r} is not a language code. Try "fr", "de" or "es".')
    return {
        code: unicodedata.normalize("NFC", name.lower())
        for code, name in sorted(Locale.parse(language).territories.items())
        if code.isalpha() and code not in NOT_PLACES
    }


def _count(n: int, least: int) -> int:
    n = inputs.whole(n, "n", least=least)
    inputs.check_size(n, 2, "The data set")
    return n


def _alternating(n: int) -> Array:
    return np.resize([1, -1], _count(n, least=2))


def _tossed(n: int, rng: np.random.Generator) -> Array:
    return np.where(rng.random(_count(n, least=1)) < 0.5, 1, -1)


def _blobs(y: Array, distance: float, rng: np.random.Generator) -> tuple[Array, Array]:
    centre = inputs.positive(distance, "distance", zero=True) / 2 * DIRECTION
    return _jittered(y[:, None] * centre, 1, rng), y


def _rings(y: Array, angle: Array, noise: float, rng: np.random.Generator) -> tuple[Array, Array]:
    X = np.where(y > 0, 2.2, 0.9)[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return _jittered(X, noise, rng), y


def _moons(y: Array, angle: Array, noise: float, rng: np.random.Generator) -> tuple[Array, Array]:
    X = y[:, None] * np.column_stack([2 * np.cos(angle) - 1, 2 * np.sin(angle) - 0.5])
    return _jittered(X, noise, rng), y


def _jittered(X: Array, noise: float, rng: np.random.Generator) -> Array:
    return X + inputs.positive(noise, "noise", zero=True) * rng.normal(size=X.shape)
