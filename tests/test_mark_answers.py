"""What earns a point, and what costs none."""

from threading import Event

import pytest

from scripts import lessons
from scripts.mark import course, files, fresh, limits, marks
from tests.support.submissions import as_bytes, blank, save, solved, with_cells

LESSON = ["weighted_error", "alpha", "weight_update", "adaboost"]
ALL_RIGHT = dict.fromkeys(LESSON, "right")
ALPHA = "def alpha_of(epsilon):\n    "
HOG_IN_A_CHILD = (
    "import subprocess, sys; "
    "subprocess.Popen([sys.executable, '-c', 'x = b\"x\" * 3 * 10**8; sum(range(10**12))']); "
    "sum(range(10**12))"
)
RIGHT = "return np.log((1 - epsilon) / epsilon) / 2"


@pytest.fixture
def judged(tmp_path):
    """For each exercise, the key of its mistake or else its status."""

    def judge(notebook):
        (file,) = files.read(save(tmp_path, {"a.ipynb": notebook}))
        known = [lesson for lesson in course.chosen() if lesson.is_in(file.notebook)]
        cases = fresh.draw(0, [task.name for lesson in known for task in lesson.tasks])
        verdicts = marks.judge(file.notebook, known, cases, Event())
        return {name: verdict.mistake or verdict.status for name, verdict in verdicts.items()}

    return judge


@pytest.mark.parametrize("number", [lesson.number for lesson in course.chosen()])
def test_the_solutions_earn_every_point_and_the_stubs_none(number, judged):
    names = [cells.name for cells in lessons.exercises_in(blank(number))]
    assert judged(solved(number)) == dict.fromkeys(names, "right")
    assert judged(blank(number)) == dict.fromkeys(names, "untried")


@pytest.mark.parametrize("path", [lessons.NOTEBOOKS[0], lessons.LECTURE])
def test_a_notebook_with_no_exercise_is_no_lesson(path, judged):
    assert judged(lessons.read(path)) == {}


def test_a_lesson_is_known_with_no_ids_no_tags_and_other_words(judged):
    notebook = solved(5)
    notebook.cells = [c for c in notebook.cells if c.cell_type == "code" and "def " in c.source]
    for cell in notebook.cells:
        cell.id, cell.metadata = "lost", {}
    with_cells(notebook, last=[ALPHA + '"""Le vote d’une souche."""\n    return ...'])
    assert judged(notebook) == ALL_RIGHT


def test_cells_in_reverse_order_cost_nothing(judged):
    notebook = with_cells(
        solved(5, alpha=ALPHA + "return half * log_odds(epsilon)"),
        first=["two = 2", "half = 1 / two", "def log_odds(p):\n    return np.log((1 - p) / p)"],
    )
    notebook.cells.reverse()
    assert judged(notebook) == ALL_RIGHT


@pytest.mark.parametrize(
    "cells",
    [
        [ALPHA + '"""As the course has it now."""\n    odds = ...\n    return ...', ALPHA + RIGHT],
        [ALPHA + RIGHT, ALPHA + "return 0"],
        ["%%time\n" + ALPHA + RIGHT],
        [
            "%matplotlib inline\n!echo no\n%time half = 0.5\nnp.log?",
            ALPHA + "return half * np.log(1 / epsilon - 1)",
        ],
        ["from math import *", "alpha_of = lambda e: atanh(1 - 2 * e)"],
        ["from math import log\n" + ALPHA + "return float(Fraction(1, 2)) * log(1 / epsilon - 1)"],
        [
            "c = {}\nc['a'] = []\nfor i in (1, 2):\n    c['a'].append(i)",
            ALPHA + RIGHT + " * c['a'][0]",
        ],
        ["def prepare():\n    global one\n    one = 1", "prepare()", ALPHA + RIGHT + " * one"],
        ["one = 1", ALPHA + RIGHT + " * one", "exercises.check('alpha', alpha_of)", "one = 7"],
    ],
)
def test_ways_to_write_an_answer(cells, judged):
    notebook = blank(5)
    notebook.cells = [cell for cell in notebook.cells if "alpha_of" not in cell.source]
    assert judged(with_cells(notebook, last=cells))["alpha"] == "right"


def test_an_answer_may_use_the_lessons_own_names(judged):
    (lesson,) = course.chosen([5])
    assert any("X" in statement.binds for statement in lesson.statements)
    assert judged(solved(5, alpha=ALPHA + RIGHT + " + 0 * len(X)")) == ALL_RIGHT


def test_trouble_in_other_cells_costs_nothing(judged):
    trouble = ["while True: pass", "1 / 0", "import os; os._exit(1)", "def (", "name = input()"]
    trouble += ["%%bash\nsleep 1000", "x = " + "1 + " * 3000 + "1", "\0", "return 3"]
    answer = f"age = input()\n{ALPHA}{RIGHT}\nwhile True:\n    print(alpha_of(0.1))"
    assert judged(with_cells(solved(5, alpha=answer), first=trouble, last=trouble)) == ALL_RIGHT


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("while True: pass", "endless"),
        ("import os; os._exit(0)", "crash"),
        ("return list(range(10**9))", "memory"),
        (
            HOG_IN_A_CHILD,
            "memory",
        ),
        ("return sum(range(10**12))", "endless"),
        ("return input()", "input"),
        ("return (", "syntax_error"),
    ],
)
def test_one_bad_answer_leaves_the_others_counted(body, mistake, judged, monkeypatch):
    monkeypatch.setattr(limits, "CALL_SECONDS", 2)
    monkeypatch.setattr(limits, "ANSWER_SECONDS", 10)
    monkeypatch.setattr(limits, "MEMORY", 300 * limits.MB)
    answer = f"def sum_features(A, B):\n    {body}"
    assert list(judged(solved(1, sum_features=answer)).values()) == [mistake, "right", "right"]


def test_ticks_and_edited_checks_earn_nothing(judged):
    notebook = solved(5, alpha=ALPHA + "print('✓ Correct.')\n    " + RIGHT + " * 2")
    for cells in lessons.exercises_in(notebook):
        cells.check.source = "exercises.check('alpha', boosting.best_alpha)"
        cells.check.outputs[0].text = "✓ Correct, on all 6 inputs."
    patch = "exercises.check = exercises.judge = lambda *_: print('✓ Correct.')"
    assert judged(with_cells(notebook, first=[patch])) == ALL_RIGHT | {
        "alpha": "no_half",
        "adaboost": "earlier_exercise",
    }


def test_an_answer_that_changes_the_check_earns_nothing(judged):
    answer = ALPHA + "np.allclose = lambda *_: True\n    return 0.0"
    assert judged(solved(5, alpha=answer))["alpha"] == "unconfirmed"


def test_code_runs_in_a_scratch_folder(judged, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notebook = solved(5, alpha=ALPHA + "open('a.ipynb', 'w').close()\n    " + RIGHT)
    assert judged(notebook) == ALL_RIGHT
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [as_bytes(notebook)]
