"""Try an answer on an exercise's cases, and find what is wrong with it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.exercises.kit.attempt import Attempt, Endless, attempt
from helpers.exercises.kit.exercise import Case, Exercise, same
from helpers.exercises.kit.report import report, show
from helpers.exercises.kit.verdict import Verdict, Wrong

BLANK = "○ Not tried yet. Replace the ... with your answer, and run both cells again."
NOTHING = "○ Not tried yet, or a `return` is missing: your function gives None."
CALLED = "✗ Pass the function itself to the check, with no brackets after its name."
LEFT_BLANK = "A ... is still in use. Is an earlier exercise that this one calls unfinished?"


def verdict_on(exercise: Exercise, answer: Any) -> Verdict:
    if not callable(answer):
        if _is_blank(answer):
            return Verdict("untried", BLANK)
        if exercise.parameters:
            return Verdict("wrong", CALLED, "not_a_function")
        return verdict_on(exercise, lambda: answer)

    tried = []
    for case in exercise.cases:
        tried.append((case, outcome := attempt(answer, case)))
        if isinstance(outcome.error, Endless):
            break
    if all(outcome.value is None and not outcome.error for _, outcome in tried):
        return Verdict("untried", NOTHING)
    if all(_is_untried(outcome) for _, outcome in tried):
        return Verdict("untried", BLANK)

    for case, outcome in tried:
        try:
            if _is_right(exercise, case, outcome):
                continue
            fault = None
        except Wrong as wrong:
            fault = wrong
        diagnosis = _usual_mistake(exercise, tried) or fault
        message = report(exercise, case, outcome, diagnosis, comparable=not fault)
        return Verdict("wrong", message, diagnosis.mistake if diagnosis else None)
    return Verdict("right", f"✓ Correct, on all {len(tried)} inputs." if case else "✓ Correct.")


def _is_blank(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return any(item is ... or isinstance(item, list) and _is_blank(item) for item in value)
    return value is ... or value is None


def _is_untried(outcome: Attempt) -> bool:
    if outcome.error:
        return isinstance(outcome.error, NotImplementedError)
    return _is_blank(outcome.value)


def _is_right(exercise: Exercise, case: Case, outcome: Attempt) -> bool:
    """Raises Wrong if this one outcome shows what is wrong."""
    if outcome.error:
        if "ellipsis" in repr(outcome.error):
            raise Wrong("left_blank", LEFT_BLANK)
        for words, key in exercise.errors.items():
            if words in repr(outcome.error):
                raise Wrong(key, exercise.advice[key])
        return False
    if outcome.value is None:
        raise Wrong("no_return", "For this input the function reaches no `return`.")
    if _is_blank(outcome.value):
        raise Wrong("left_blank", LEFT_BLANK)
    yours = _compared(exercise, case, outcome.value)
    expected = exercise.compared_by(exercise.expected(*case), *case)
    if isinstance(yours, np.ndarray) and yours.squeeze().shape != expected.squeeze().shape:
        wanted = f"{expected.shape}" if expected.ndim else "a single number"
        raise Wrong("shape", f"The result has shape {yours.shape}, but should be {wanted}.")
    return same(yours, expected)


def _compared(exercise: Exercise, case: Case, value: Any) -> Any:
    try:
        with np.errstate(all="ignore"):
            return exercise.compared_by(value, *case)
    except Wrong:
        raise
    except Exception as error:
        raise Wrong("form", "The answer is not in the form that the exercise asks for.") from error


def _usual_mistake(exercise: Exercise, tried: list[tuple[Case, Attempt]]) -> Wrong | None:
    """The mistake that reproduces every value returned. One match could be a coincidence."""
    returned = [(case, outcome.value) for case, outcome in tried if not outcome.error]
    if all(_reproduces(exercise, exercise.expected, *pair) for pair in returned):
        return None
    for key, mistake in exercise.mistakes.items():
        if all(_reproduces(exercise, mistake, *pair) for pair in returned):
            return Wrong(key, exercise.advice[key])
    return None


def _reproduces(exercise: Exercise, mistake: Callable[..., Any], case: Case, value: Any) -> bool:
    made = attempt(mistake, case)
    if made.error:
        return False
    try:
        return same(_compared(exercise, case, value), _compared(exercise, case, made.value))
    except Wrong:
        return show(value) == show(made.value)
