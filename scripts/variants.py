"""Draw the variants of an exam's problem: equally hard, and with different answers."""

import hashlib
from collections.abc import Iterator
from itertools import count

from helpers.practice import KINDS, Problem

SHAPES = 12  # how many shapes to try, since some allow few answers
PATIENCE = 25  # how many repeats in a row show that a shape has no more answers


def draw(kind: str, variants: int, seed: int) -> list[Problem]:
    for attempt in range(SHAPES):
        shape = _derived(seed, kind, "shape", attempt)
        problems = (Problem(KINDS[kind], _derived(shape, n), shape) for n in count())
        pool = _different(problems, 2 * variants - 1)
        if len(pool) >= variants:
            return _least_alike(pool, variants)
    raise SystemExit(
        f"The kind {kind!r} did not give {variants} equally hard problems with different answers. "
        "Ask for fewer variants, or leave that kind out."
    )


def _derived(*parts: int | str) -> int:
    """A seed of 256 bits, from which no other can be worked out."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest())


def _different(problems: Iterator[Problem], most: int) -> list[Problem]:
    pool, repeats = [next(problems)], 0
    while len(pool) < most and repeats < PATIENCE:
        new = next(problems)
        if _steps(new) == _steps(pool[0]) and not any(_can_be_copied(new, old) for old in pool):
            pool, repeats = [*pool, new], 0
        else:
            repeats += 1
    return pool


def _steps(problem: Problem) -> list[tuple[str, int]]:
    return [(question.name, question.points) for question in problem.draft.questions]


def _can_be_copied(one: Problem, other: Problem) -> bool:
    # Where any valid answer passes, two different answers may still do for both.
    return "right" in (one.check(**other.answers).status, other.check(**one.answers).status)


def _least_alike(pool: list[Problem], variants: int) -> list[Problem]:
    """Prefer problems that differ in every step, and not just in one."""
    chosen: list[Problem] = []

    def shared(problem: Problem) -> int:
        return sum(old.answers[name] == a for old in chosen for name, a in problem.answers.items())

    while len(chosen) < variants:
        chosen.append(min((p for p in pool if p not in chosen), key=shared))
    return chosen
