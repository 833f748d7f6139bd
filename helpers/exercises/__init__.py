"""Self-checks for the exercises: `exercises.check("weight_update", update_weights)`."""

from typing import Any

from helpers.exercises import (
    adaboost,
    closure,
    generalisation,
    margin,
    project,
    reproducing,
    substrings,
)
from helpers.exercises.kit.exercise import by_name
from helpers.exercises.kit.judging import verdict_on
from helpers.exercises.kit.verdict import Verdict

LESSONS = closure, reproducing, substrings, margin, adaboost, generalisation, project
EXERCISES = by_name(exercise for lesson in LESSONS for exercise in lesson.EXERCISES)


def judge(name: str, answer: Any) -> Verdict:
    """Try a function on several inputs, and return what is right or wrong with it."""
    if name not in EXERCISES:
        raise ValueError(f"There is no exercise {name!r}. The names are: {', '.join(EXERCISES)}.")
    return verdict_on(EXERCISES[name], answer, EXERCISES)


def check(name: str, answer: Any) -> None:
    """Try your function on several inputs, and print what is right or wrong with it."""
    print(judge(name, answer).message)
