"""Fresh inputs fail no right answer, and pass no table of the visible ones."""

import math
from collections import Counter
from functools import cache

import numpy as np
import pytest
from numpy.linalg import cholesky, lstsq, norm, pinv
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

from helpers import boosting, svm
from helpers.exercises import EXERCISES
from helpers.exercises.kit.attempt import Attempt
from helpers.exercises.kit.plain import plain
from helpers.exercises.kit.trial import Trial
from scripts.mark import fresh, worker
from tests import test_exercises as known

SEEDS = 6
WITH_INPUTS = [name for name, exercise in EXERCISES.items() if exercise.parameters]


@cache
def cases_of(name, seed):
    return fresh.draw(seed, [name])[name]


def solution(name):
    namespace = {"np": np, "boosting": boosting, "svm": svm}
    for cells in known.CELLS.values():
        exec(cells.solution, namespace)
    return namespace[known.CELLS[name].check.source.split(",")[1].strip(" )\n")]


def b_from(choose):
    def answer(alpha, X, y):
        w = X.T @ (alpha * y)
        return w, np.mean((y - X @ w)[choose(alpha)])

    return answer


def support_by_least_squares(X, y):
    system = np.block([[X @ X.T, np.ones((len(y), 1))], [np.ones(len(y)), 0]])
    *signed, b = lstsq(system, np.r_[y, 0])[0]
    return y * signed, b


def adaboost_with_its_own_stumps(X, y, rounds):
    stumps = [s * np.where(x >= t, 1, -1) for x in X.T for t in x for s in (-1, 1)][::-1]
    weights = np.ones(len(y)) / len(y)
    for _ in range(rounds):
        votes = min(stumps, key=lambda h: weights @ (h != y))
        epsilon = weights @ (votes != y)
        yield math.log(1 / epsilon - 1) / 2
        weights = weights / np.where(votes == y, 2 - 2 * epsilon, 2 * epsilon)


def left_out_by_libsvm(X, y, C):
    fits = (
        SVC(kernel="linear", C=C).fit(np.delete(X, i, 0), np.delete(y, i)) for i in range(len(y))
    )
    return [fit.predict([x])[0] != label for fit, x, label in zip(fits, X, y, strict=True)]


def perceptron_for_fifty_passes(K, y):
    counts = [0] * len(y)
    for i in [*range(len(y))] * 50:
        counts[i] += y[i] * sum(a * b * k for a, b, k in zip(counts, y, K[i], strict=True)) <= 0
    return counts


def sklearns_folds(y, k):
    fold = np.zeros(len(y))
    for number, (_, test) in enumerate(StratifiedKFold(k).split(y, y)):
        fold[test] = number
    return fold


def windows(x, n):
    return Counter(x[i - n : i] for i in range(n, len(x) + 1))


def quadratic(X):
    return PolynomialFeatures(2).fit_transform(X) * np.sqrt([1, 2, 2, 1, 2, 1])


OTHER_ANSWERS = [
    ("sum_features", lambda A, B: np.c_[-B, A]),
    ("product_features", lambda A, B: np.einsum("ij,ik->ikj", A, B).reshape(len(A), -1)),
    ("quadratic_features", quadratic),
    ("gram_matrix", lambda k, X: [[k(z, x) for z in X] for x in X]),
    (
        "inner_product",
        lambda k, a, X, b, Z: sum(
            a[i] * b[j] * k(X[i], Z[j]) for i, j in np.ndindex(len(a), len(b))
        ),
    ),
    ("substrings", windows),
    ("spectrum", lambda x, z, n: sum(c * windows(z, n)[u] for u, c in windows(x, n).items())),
    (
        "margin",
        lambda w, b, X, y: min(t * (x @ w + b) / math.hypot(*w) for x, t in zip(X, y, strict=True)),
    ),
    ("qp_matrices", known.reordered_programme),
    *[("primal_from_dual", b_from(lambda a, cut=cut: a > cut)) for cut in (0, 1e-8, 1e-2)],
    ("primal_from_dual", b_from(lambda alpha: np.flatnonzero(alpha)[-1])),
    ("support_system", support_by_least_squares),
    ("least_squares_alpha", lambda X, Y: lstsq(X @ X.T, Y)[0]),
    ("least_squares_alpha", lambda X, Y: pinv(X.T) @ pinv(X) @ Y),
    ("least_squares_alpha", lambda X, Y: X @ pinv(X.T @ X) @ pinv(X.T @ X) @ X.T @ Y),
    ("weighted_error", lambda weights, y, votes: np.average(y != votes, weights=weights)),
    ("alpha", lambda epsilon: math.atanh(1 - 2 * epsilon)),
    ("alpha", lambda epsilon: np.log((1 - epsilon) / (epsilon + 1e-10)) / 2),
    ("weight_update", lambda w, alpha, y, h: (new := w * np.exp(2 * alpha * (y != h))) / new.sum()),
    ("adaboost", adaboost_with_its_own_stumps),
    ("leave_one_out", left_out_by_libsvm),
    ("kernel_perceptron", perceptron_for_fifty_passes),
    ("rademacher", lambda K, B, signs: B * norm(signs @ cholesky(K), axis=1).mean() / len(K)),
    ("stratified_folds", known.shuffled_folds),
    ("stratified_folds", sklearns_folds),
    ("standardise", lambda *both: [StandardScaler().fit(both[0]).transform(X) for X in both]),
    ("choose", lambda errors: min(np.ndindex(errors.shape[:2]), key=known.rank_in(errors))),
    ("wilson_interval", known.scipys_wilson),
]


def failures(name, answer, seed):
    exercise = fresh.exercise_on(name, cases_of(name, seed))
    trials = (Trial(exercise, case, Attempt(plain(answer(*case)))) for case in exercise.cases)
    return [trial.case for trial in trials if not trial.is_right]


def test_every_exercise_with_inputs_has_a_generator_and_a_second_answer():
    assert set(fresh.GENERATORS) == set(WITH_INPUTS) == {name for name, _ in OTHER_ANSWERS}


@pytest.mark.parametrize("name", WITH_INPUTS)
def test_every_right_answer_passes(name):
    for answer in [solution(name), *(a for other, a in OTHER_ANSWERS if other == name)]:
        assert [case for seed in range(SEEDS) for case in failures(name, answer, seed)] == []


@pytest.mark.parametrize("name", WITH_INPUTS)
def test_a_table_of_the_visible_cases_earns_nothing(name):
    exercise = EXERCISES[name]
    table = {repr(case): exercise.expected(*case) for case in exercise.cases}

    def look_up(*case):
        return table.get(repr(case), table[repr(exercise.cases[-1])])

    assert worker.judge_on_all(name, look_up, []).status == "right"
    verdict = worker.judge_on_all(name, look_up, cases_of(name, 0))
    assert (verdict.status, verdict.mistake) == ("wrong", "only_visible_inputs")


@pytest.mark.parametrize("name", fresh.REFERENCES)
def test_a_reference_agrees_with_the_stored_table(name):
    assert worker.judge_on_all(name, fresh.REFERENCES[name], []).status == "right"


def test_the_cases_depend_on_the_seed_and_not_on_the_other_exercises():
    assert fresh.draw(1, ["spectrum", "alpha"])["alpha"] == cases_of("alpha", 1)
    assert cases_of("alpha", 1) != cases_of("alpha", 2)
