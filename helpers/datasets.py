"""The course's data. Classification sets come as (X, y), with y = ±1. Nothing is downloaded."""

import unicodedata

import numpy as np

from helpers import inputs
from helpers.inputs import Array

# Unions, placeholders and test locales, which CLDR lists among its territories.
NOT_PLACES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}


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
    y = _alternating(n)
    centre = inputs.positive(distance, "distance", zero=True) / 2 * np.array([0.8, 0.6])
    return y[:, None] * centre + np.random.default_rng(seed).normal(size=(len(y), 2)), y


def rings(*, n: int = 40, noise: float = 0.15, seed: int = 0) -> tuple[Array, Array]:
    """Positives around a circle of radius 2.2, and negatives around one of radius 0.9."""
    y = _alternating(n)
    angle = np.linspace(0, 2 * np.pi, len(y), endpoint=False)
    X = np.where(y > 0, 2.2, 0.9)[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return _jittered(X, noise, seed), y


def moons(*, n: int = 40, noise: float = 0.2, seed: int = 0) -> tuple[Array, Array]:
    """Two interlocking half circles of radius 2."""
    y = _alternating(n)
    angle = np.linspace(0, np.pi, len(y))
    X = y[:, None] * np.column_stack([2 * np.cos(angle) - 1, 2 * np.sin(angle) - 0.5])
    return _jittered(X, noise, seed), y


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


def _alternating(n: int) -> Array:
    n = inputs.whole(n, "n", least=2)
    inputs.check_size(n, 2, "The data set")
    return np.resize([1, -1], n)


def _jittered(X: Array, noise: float, seed: int) -> Array:
    noise = inputs.positive(noise, "noise", zero=True)
    return X + noise * np.random.default_rng(seed).normal(size=X.shape)
