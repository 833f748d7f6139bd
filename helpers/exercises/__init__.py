"""Self-checks for the exercises: `exercises.check("weight_update", update_weights)`."""

from typing import Any

from helpers.exercises import adaboost, closure, margin, reproducing, substrings
from helpers.exercises.kit.feedback import feedback

EXERCISES = {
    name: exercise
    for lesson in (closure, reproducing, substrings, margin, adaboost)
    for name, exercise in lesson.EXERCISES.items()
}


def check(name: str, answer: Any) -> None:
    """Try your function on several inputs, and print what is right or wrong with it."""
    if name not in EXERCISES:
        raise ValueError(f"There is no exercise {name!r}. The names are: {', '.join(EXERCISES)}.")
    print(feedback(EXERCISES[name], answer))
