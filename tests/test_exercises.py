"""The checks, tried on the notebooks' own stubs and solutions, and on wrong answers."""

import linecache
import math
from collections import Counter

import numpy as np
import pytest

from helpers import boosting, exercises, kernels
from helpers.exercises.kit import attempt
from helpers.exercises.kit.exercise import by_name
from scripts import lessons

CELLS = {
    cells.name: cells
    for path in lessons.NOTEBOOKS
    for cells in lessons.exercises_in(lessons.read(path))
}


@pytest.fixture
def verdict(capsys):
    def check(name, answer):
        exercises.check(name, answer)
        return " ".join(capsys.readouterr().out.split())

    return check


@pytest.fixture
def verdict_on_cell(capsys):
    """Run every solution, then this source in the place of one of them, then its check."""

    def check(name, source):
        namespace = {"np": np, "boosting": boosting, "exercises": exercises}
        for cells in CELLS.values():
            exec(cells.solution, namespace)
        linecache.cache["<cell>"] = (len(source), None, source.splitlines(True), "<cell>")
        exec(compile(source, "<cell>", "exec"), namespace)
        exec(CELLS[name].check.source, namespace)
        return " ".join(capsys.readouterr().out.split())

    return check


def test_the_lessons_hold_every_exercise():
    names = [e.name for p in lessons.NOTEBOOKS for e in lessons.exercises_in(lessons.read(p))]
    assert sorted(names) == sorted(exercises.EXERCISES)
    assert len(CELLS) >= 18


@pytest.mark.parametrize("name", CELLS)
def test_the_solution_passes_and_the_stub_is_not_tried(name, verdict_on_cell):
    assert verdict_on_cell(name, CELLS[name].solution).startswith("✓")
    assert verdict_on_cell(name, CELLS[name].stub.source).startswith("○ Not tried yet")


@pytest.mark.parametrize(
    ("name", "key"), [(name, key) for name, e in exercises.EXERCISES.items() for key in e.mistakes]
)
def test_each_listed_mistake_gets_its_own_diagnosis(name, key):
    exercise = exercises.EXERCISES[name]

    def answer(*case):
        wrong = exercise.mistakes[key](*case)
        return (
            tuple(0 if part is ... else part for part in wrong) if type(wrong) is tuple else wrong
        )

    verdict = exercises.judge(name, answer)
    assert (verdict.status, verdict.mistake) == ("wrong", key)
    assert " ".join(verdict.message.split()).endswith(f"→ {exercise.advice[key]}")


@pytest.mark.parametrize("exercise", exercises.EXERCISES.values(), ids=exercises.EXERCISES)
def test_every_key_has_its_advice_and_every_advice_a_use(exercise):
    assert set(exercise.advice) == {*exercise.mistakes, *exercise.errors.values()}
    assert all(key.isidentifier() for key in exercise.advice)


# One slip in each notebook solution, as a student would make it.
SLIPS = [
    ("sum_features", "np.hstack([A, B])", "A + B", "cross terms"),
    ("product_features", "np.outer(a, b).ravel()", "a * b", "namesake"),
    ("quadratic_features", "np.sqrt(2)", "1", "√2 is forgotten"),
    ("gram_matrix", "for x in X])", "for x in X], dtype=int)", "cut to integers"),
    ("witness", "[1, -1]", "[1, 1]", "both signs"),
    ("witness", "[0, 1]", "[2, 2]", "K is PSD"),
    ("witness", "[1, -1]", "[5, -1]", "smaller diagonal"),
    ("inner_product", "for z in Z", "for z in X", "X with itself"),
    ("substrings", "length + 1)", "length)", "last substring"),
    ("spectrum", "in_z.count", "z.count", "overlaps"),
    ("counterexample", '"AAAAB"]', '"AAAAA"]', "All of them"),
    ("counterexample", '"AAAAAB"', '"BBBBB"', "No two"),
    ("counterexample", '"AAAAAB"', '"AAAAAA"', "separate families"),
    ("counterexample", '"AAAAB"]', '"AAAB"]', "shorter than 5"),
    ("margin", "np.min(y * (X @ w + b))", "2", "2/‖w‖"),
    ("margin", "y * (X @ w + b)", "abs(X @ w + b)", "absolute value"),
    ("qp_matrices", "-np.ones", "np.ones", "left side only"),
    ("primal_from_dual", "(alpha * y)", "alpha", "labels are missing"),
    ("primal_from_dual", "np.argmax(alpha)", "0", "first point"),
    ("support_system", "np.outer(y, y) * ", "", "labels are missing"),
    ("least_squares_alpha", "pinv", "inv", "no inverse"),
    ("least_squares_alpha", "np.linalg.pinv(X @ X.T)", "X @ np.linalg.pinv(X)", "fitted values"),
    ("weighted_error", "weights[votes != y].sum()", "np.mean(votes != y)", "plain error rate"),
    ("alpha", "0.5 * ", "", "½ is missing"),
    ("alpha", "np.log((1 - epsilon) / epsilon)", "abs(np.log(1 / epsilon - 1))", "Keep the sign"),
    ("quadratic_features", "np.ones(len(X))", "1", "np.ones(len(X))"),
    ("qp_matrices", "y[:, None] * X", "y * X", "y[:, None] * X"),
    ("primal_from_dual", "y[s] -", "1 -", "negative one"),
    ("spectrum", "substrings(z, length)", "...", "earlier exercise"),
    (
        "adaboost",
        "alpha_of(weighted_error(weights, y, votes))",
        "alpha_of(...)",
        "earlier exercise",
    ),
    ("weight_update", " / numerators.sum()", "", "not normalised"),
    ("weight_update", "-alpha", "alpha", "sign in the exponent"),
    ("adaboost", "weights = update_weights", "update_weights", "never change"),
]


@pytest.mark.parametrize(("name", "right", "wrong", "diagnosis"), SLIPS)
def test_a_slip_in_the_solution_is_named(name, right, wrong, diagnosis, verdict_on_cell):
    said = verdict_on_cell(name, CELLS[name].solution.replace(right, wrong))
    assert said.startswith("✗")
    assert diagnosis in said.split("→")[1]


def test_every_exercise_has_a_slip():
    assert {slip[0] for slip in SLIPS} == set(CELLS)


def reordered_programme(X, y):
    rows = -3 * np.c_[y[:, None] * X, y][::-1]
    A = np.diag([2] * X.shape[1] + [0])
    return [A.tolist(), np.zeros((len(A), 1)), rows, [-3] * len(y)]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("sum_features", lambda A, B: np.c_[-B, np.zeros(len(A)), A].tolist()),
        ("quadratic_features", ((1 + kernels.Linear()) ** 2).features),
        ("witness", ([3, 1, 2], (0, 1, -0.1))),
        ("witness", lambda: (np.array([[1], [-1]]), [1e-9, -1e-12])),
        ("substrings", lambda x, n: Counter(x[i - n : i] for i in range(n, len(x) + 1))),
        ("substrings", lambda x, n: (x[i - n : i] for i in range(len(x), n - 1, -1))),
        ("counterexample", ("house", "light", "kernel", "lighthouse")),
        ("qp_matrices", reordered_programme),
        ("least_squares_alpha", lambda X, Y: np.linalg.pinv(X.T) @ np.linalg.pinv(X) @ Y[:, None]),
        ("alpha", lambda epsilon: math.atanh(1 - 2 * epsilon)),
    ],
)
def test_other_right_answers_pass(name, answer, verdict):
    assert verdict(name, answer).startswith("✓")


def test_the_report_shows_the_smallest_failure_and_the_students_line(verdict_on_cell):
    said = verdict_on_cell("alpha", "def alpha_of(e):\n    ratio = (1 - e) / e\n    return ratio")
    assert "epsilon 0.25 expected 0.549306 yours 3 at line 3: return ratio" in said
    said = verdict_on_cell("alpha", "def alpha_of(e):\n    e = np.ones(2)[5]\n    return e")
    assert "IndexError" in said
    assert "line 2: e = np.ones(2)[5]" in said


def test_a_loop_that_never_ends_is_stopped(verdict_on_cell, monkeypatch):
    monkeypatch.setattr(attempt, "PATIENCE", 0.05)
    said = verdict_on_cell("alpha", "def alpha_of(e):\n    while e < 1:\n        e /= 2")
    assert "never ends" in said


@pytest.mark.parametrize("name", CELLS)
def test_no_answer_can_stop_the_notebook(name, verdict):
    junk = [
        0,
        "text",
        [],
        [[]],
        {},
        {1},
        (1, 2),
        (1, 2, 3, 4),
        [[1], [2, 3]],
        math.nan,
        1j,
        10**400,
    ]
    junk += [np.zeros((2, 2, 2)), object(), ("a", "b"), (None, 1), ([], []), np.array("x"), print]
    for thing in junk:
        for answer in (thing, lambda *_, thing=thing: thing):
            assert "✓" not in verdict(name, answer)
    assert "SystemExit" in verdict(name, lambda *_: exit())


def test_an_answer_cannot_spoil_the_cases(verdict):
    verdict("weight_update", lambda weights, *_: weights.fill(0))
    assert "weights [0.5, 0.5]" in verdict("weight_update", lambda weights, *_: weights)


def test_an_unknown_name_lists_the_names():
    with pytest.raises(ValueError, match="weight_update"):
        exercises.check("weights", print)


@pytest.mark.parametrize(
    ("name", "answer", "status", "mistake"),
    [
        ("alpha", boosting.best_alpha, "right", None),
        ("alpha", lambda e: ..., "untried", None),
        ("alpha", lambda e: None, "untried", None),
        ("alpha", ..., "untried", None),
        ("alpha", lambda e: 7, "wrong", None),
        ("alpha", lambda e: 1 / 0, "wrong", None),
        ("alpha", lambda e: boosting.best_alpha(e) * 1.0001, "wrong", None),
        ("alpha", lambda e: boosting.best_alpha(e) if e != 0.5 else 1e-6, "wrong", None),
        ("alpha", lambda e: math.log(3) if e == 0.25 else 7, "wrong", None),
        ("alpha", lambda e: math.log(1 / e - 1), "wrong", "no_half"),
        ("alpha", lambda e: [e, e], "wrong", "shape"),
        ("alpha", lambda e: "e", "wrong", "not_real"),
        ("alpha", lambda e: 2 * ..., "wrong", "left_blank"),
        ("alpha", lambda e: 1 if e > 0.5 else None, "wrong", "no_return"),
        ("alpha", 0.5, "wrong", "not_a_function"),
        ("witness", ([0, 1], [1, 1]), "wrong", "one_sign"),
        ("witness", ([1], [1]), "wrong", "one_point"),
        ("witness", ([0, 1], [2, -1]), "wrong", "balance"),
        ("counterexample", ["a", "b"], "wrong", "too_few"),
        ("support_system", lambda X, y: y, "wrong", "parts"),
        ("least_squares_alpha", lambda X, Y: np.linalg.solve(X @ X.T, Y), "wrong", "singular"),
    ],
)
def test_a_verdict_is_data_and_check_prints_it(name, answer, status, mistake, capsys):
    verdict = exercises.judge(name, answer)
    assert (verdict.status, verdict.mistake) == (status, mistake)
    assert verdict.message[0] == {"right": "✓", "wrong": "✗", "untried": "○"}[status]
    assert capsys.readouterr().out == ""
    assert exercises.check(name, answer) is None
    assert capsys.readouterr().out == verdict.message + "\n"
    with pytest.raises(AttributeError):
        verdict.status = "right"


def test_a_name_cannot_be_registered_twice():
    with pytest.raises(ValueError, match="Two exercises are named 'alpha'"):
        by_name([*exercises.EXERCISES.values(), exercises.EXERCISES["alpha"]])


@pytest.mark.parametrize("part", "AdBe")
def test_every_part_of_the_programme_counts(part, verdict_on_cell):
    spoilt = CELLS["qp_matrices"].solution.replace("return", f"{part}[0] += 3\n    return")
    assert verdict_on_cell("qp_matrices", spoilt).startswith("✗")


def test_a_feature_map_is_reported_by_its_gram_matrix(verdict):
    said = verdict("sum_features", lambda A, B: A + B)
    assert "A [[2]] B [[3]] expected Φ Φᵀ [[13]] yours Φ Φᵀ [[25]]" in said
