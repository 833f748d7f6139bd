"""Time the solvers and the spectrum kernel against scikit-learn, and measure their growth.

Each of ours and its peer take turns in one process, on one thread. A ratio is of the two medians.
"""

import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_score
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from helpers import boosting, datasets, kernels, risk, rkhs, strings, svm
from helpers.inputs import Array


class Race(NamedTuple):
    """`ours` and `peer` take the number of the lap."""

    work: str
    laps: int
    ours: Callable[[int], Any]
    peer: Callable[[int], Any]


def clouds(n: int, d: int) -> tuple[Array, Array]:
    """Two unit Gaussians whose means are 2.5 apart, so that about one point in ten is astray."""
    y = np.resize([1, -1], n)
    return np.random.default_rng(0).normal(size=(n, d)) + 1.25 * y[:, None] / np.sqrt(d), y


def options(name: str, d: int) -> tuple[kernels.Kernel, dict[str, Any]]:
    if name == "linear":
        return kernels.Linear(), {"kernel": "linear"}
    return kernels.Gaussian(gamma=1 / d), {"kernel": "rbf", "gamma": 1 / d}


def after_a_move(name: str) -> Race:
    """A drag: one support vector goes round a circle, a twentieth of a radian at each lap."""
    (X, y), (kernel, theirs), laps = clouds(300, 2), options(name, 2), 250
    models = [svm.fit(X, y, C=1, kernel=kernel)]
    frames = np.repeat(X[None], laps, axis=0)
    angles = np.arange(laps) / 20
    frames[:, models[0].support[0]] += np.c_[np.cos(angles) - 1, np.sin(angles)]

    def ours(lap: int) -> svm.Model:
        models.append(svm.fit(frames[lap], y, C=1, kernel=kernel, start=models[-1]))
        return models[-1]

    work = f"SVM after one point moves, n = 300, {name}"
    return Race(work, laps, ours, lambda lap: SVC(C=1, **theirs).fit(frames[lap], y))


def from_cold(name: str, d: int, C: float) -> Race:
    (X, y), (kernel, theirs) = clouds(2000, d), options(name, d)
    return Race(
        f"SVM from cold, n = 2,000, d = {d}, C = {C}, {name}",
        5,
        lambda _: svm.fit(X, y, C=C, kernel=kernel),
        lambda _: SVC(C=C, **theirs).fit(X, y),
    )


def boosted(n: int, d: int) -> Race:
    X, y = clouds(n, d)
    return Race(
        f"AdaBoost, 200 rounds, n = {n:,}, d = {d}",
        9 if n < 1000 else 3,
        lambda _: boosting.fit(X, y, rounds=200),
        lambda _: AdaBoostClassifier(n_estimators=200).fit(X, y),
    )


def spectrum(alphabet: str) -> Race:
    letters = np.random.default_rng(0).choice(list(alphabet), size=(1000, 200))
    texts = ["".join(row) for row in letters]

    def peer(_: int) -> Array:
        vectorizer = CountVectorizer(analyzer="char", ngram_range=(5, 5), lowercase=False)
        counts = vectorizer.fit_transform(texts)
        return (counts @ counts.T).toarray()

    work = f"5-spectrum, 1,000 strings of 200, alphabet of {len(alphabet)}"
    return Race(work, 7, lambda _: strings.Spectrum(length=5)(texts), peer)


def ridge(name: str) -> Race:
    (X, y), (kernel, theirs) = clouds(3000, 20), options(name, 20)
    return Race(
        f"Kernel ridge, n = 3,000, d = 20, {name}",
        5,
        lambda _: rkhs.ridge(kernel, X, y, penalty=1),
        lambda _: KernelRidge(alpha=1, **theirs).fit(X, y),
    )


def tumours() -> tuple[Array, Array]:
    X, y = datasets.breast_cancer()
    return (X - X.mean(axis=0)) / X.std(axis=0), y


def left_out(C: float) -> Race:
    (X, y), (kernel, theirs) = tumours(), options("Gaussian", 30)
    return Race(
        f"Tumours: leave-one-out, γ = 1/30, C = {C}",
        3,
        lambda _: risk.leave_one_out(X, y, C=C, kernel=kernel),
        lambda _: cross_val_score(SVC(C=C, **theirs), X, y, cv=LeaveOneOut()),
    )


def grid(least_c: int, least_gamma: int) -> Race:
    """Nine C and seven γ, a power of ten apart, from the given exponents."""
    X, y = tumours()
    Cs, gammas = 10.0 ** (least_c + np.arange(9)), 10.0 ** (least_gamma + np.arange(7))
    gaussians = [kernels.Gaussian(gamma=gamma) for gamma in gammas]
    return Race(
        f"Tumours: 9 C from {Cs[0]:g} × 7 γ from {gammas[0]:g} × 5 folds",
        3,
        lambda _: risk.cross_validate(X, y, Cs=Cs, kernels=gaussians, folds=5),
        lambda _: GridSearchCV(SVC(), {"C": Cs, "gamma": gammas}, refit=False).fit(X, y),
    )


def races() -> Iterator[Race]:
    yield after_a_move("linear")
    yield after_a_move("Gaussian")
    yield from_cold("linear", 2, 1000)
    for d in (2, 20):
        for C in (1, 1000):
            yield from_cold("Gaussian", d, C)
    yield from map(left_out, [1, 100])
    yield grid(-3, -5)
    yield from map(ridge, ["linear", "Gaussian"])
    yield boosted(200, 2)
    yield boosted(10_000, 20)
    yield spectrum("ACGT")
    yield spectrum("abcdefghijklmnopqrstuvwxyz")


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def run(race: Race) -> str:
    laps = [
        (*timed(partial(race.ours, lap)), timed(partial(race.peer, lap))[0])
        for lap in range(race.laps)
    ]
    ours, results, peer = zip(*laps, strict=True)
    ratio = median(ours) / median(peer)
    residuals = [model.kkt_residual for model in results if isinstance(model, svm.Model)]
    return (
        f"| {race.work} | {1000 * median(ours):.3g} | {1000 * median(peer):.4g} | {ratio:.2g}× "
        f"| {f'{max(residuals):.0e}' if residuals else ''} |"
    )


def growth(name: str, fit: Callable[[Array, Array], Any], n: int, d: int) -> str:
    X, y = clouds(n, d)
    seconds = timed(lambda: fit(X, y))[0]
    tracemalloc.start()
    fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"| {name}, d = {d} | {n:,} | {seconds:.2f} | {peak / 1e6:.1f} |"


def main(wanted: str = "") -> None:
    """Run everything, or only the races whose name holds some words."""
    with threadpool_limits(1):
        print("| Work | Ours, ms | Peer, ms | Ratio | KKT residual |")
        for race in races():
            if wanted in race.work:
                print(run(race), flush=True)
        if wanted:
            return
        print("\n| Work | n | Seconds | Peak MB |")
        for n in (2_000, 20_000):
            print(growth("Linear SVM, C = 1000", partial(svm.fit, C=1000), n, 2))
        for n in (10_000, 100_000):
            print(growth("AdaBoost, 200 rounds", partial(boosting.fit, rounds=200), n, 20))


if __name__ == "__main__":
    main(*sys.argv[1:])
