"""Fresh problems for pencil and paper: `practice.problem("hard_margin", seed=7)`."""

from numbers import Integral

from helpers.practice import adaboost, closure, generalisation, margin, reproducing, substrings
from helpers.practice.kit.desk import Desk
from helpers.practice.kit.problem import Problem, new_seed

__all__ = ["KINDS", "Problem", "desk", "problem"]

_LESSONS = closure, reproducing, substrings, margin, adaboost, generalisation
KINDS = {kind.name: kind for lesson in _LESSONS for kind in lesson.KINDS}


def problem(kind: str, *, seed: int | None = None) -> Problem:
    """A problem of one of the KINDS. A seed always gives the same one; by default it is new."""
    if not isinstance(kind, str) or kind not in KINDS:
        raise ValueError(f"There is no kind {kind!r}. The kinds are: {', '.join(KINDS)}.")
    if seed is None:
        seed = new_seed()
    if not isinstance(seed, Integral) or seed < 0:
        raise ValueError(f"seed must be a whole number ≥ 0, not {seed!r}.")
    return Problem(KINDS[kind], int(seed))


def desk(kind: str | None = None, *, seed: int | None = None) -> Desk:
    """A widget in which to choose a topic, type the answers, and ask for a hint or the solution."""
    return Desk(KINDS, problem(next(iter(KINDS)) if kind is None else kind, seed=seed))
