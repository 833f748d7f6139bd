"""What an exercise is, and how an answer to it becomes a few lines of feedback."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import fill, shorten
from typing import Any

import numpy as np

from helpers.exercises.attempt import Attempt, Endless, attempt
from helpers.inputs import Array

BLANK = "○ Not tried yet. Replace the ... with your answer, and run both cells again."


class Wrong(Exception):
    """An answer fails for a reason that can be put in a sentence."""


def numbers(answer: Any, *_: Any) -> Array:
    """An answer as an array of floats, whether it came as a number, a list or an array."""
    try:
        array = np.asarray(answer)
        if array.dtype.kind in "biufO":
            return array.astype(float)
    except (TypeError, ValueError):
        pass
    raise Wrong("The answer should be made of real numbers, in rows of equal length.")


def parts(answer: Any, *names: str) -> Sequence[Any]:
    """An answer that is several things at once."""
    if not isinstance(answer, tuple | list) or len(answer) != len(names):
        raise Wrong(f"Return {len(names)} things: {', '.join(names)}.")
    return answer


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """How to judge a function.

    `cases` are its arguments, smallest first. `due` gives one right answer, and each of `mistakes`
    gives the wrong answer that its key explains. Answers are compared through `essence`, which
    drops whatever a right answer is free to choose, and raises Wrong if it cannot. If
    `essence_name` is set, the essences are shown in place of the answers.
    """

    parameters: str
    cases: Sequence[tuple[Any, ...]]
    due: Callable[..., Any]
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    errors: dict[type[BaseException], str] = field(default_factory=dict)
    essence: Callable[..., Any] = numbers
    essence_name: str = ""

    def agree(self, one: Any, other: Any, case: tuple[Any, ...]) -> bool:
        return _same(self.essence(one, *case), self.essence(other, *case))


def search_exercise(verify: Callable[[Any], None], *, due: str) -> Exercise:
    """An exercise that asks for an example. `verify` raises Wrong unless the example works."""

    def essence(answer: Any) -> bool:
        if answer is not due:
            verify(answer)
        return True

    return Exercise(parameters="", cases=[()], due=lambda: due, essence=essence)


@dataclass(frozen=True)
class Failure:
    case: tuple[Any, ...]
    outcome: Attempt
    reason: str


def feedback(exercise: Exercise, answer: Any) -> str:
    """The verdict on an answer. It starts with ✓, ✗ or ○."""
    if not callable(answer):
        if _is_blank(answer):
            return BLANK
        if exercise.parameters:
            return "✗ Pass the function itself to the check, with no brackets after its name."
        return feedback(exercise, lambda: answer)

    outcomes: list[Attempt] = []
    for case in exercise.cases:
        outcomes.append(attempt(answer, case))
        if isinstance(outcomes[-1].error, Endless):
            break
    if all(outcome.value is None and not outcome.error for outcome in outcomes):
        return "○ Not tried yet, or a `return` is missing: your function gives None."
    if all(_is_untried(outcome) for outcome in outcomes):
        return BLANK

    judged = [_judge(exercise, *pair) for pair in zip(exercise.cases, outcomes, strict=False)]
    if failures := [failure for failure in judged if failure]:
        return _report(exercise, failures)
    return f"✓ Correct, on all {len(outcomes)} inputs." if exercise.parameters else "✓ Correct."


def _is_blank(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return any(item is ... or isinstance(item, list) and _is_blank(item) for item in value)
    return value is ... or value is None


def _is_untried(outcome: Attempt) -> bool:
    if outcome.error:
        return isinstance(outcome.error, NotImplementedError)
    return _is_blank(outcome.value)


def _judge(exercise: Exercise, case: tuple[Any, ...], outcome: Attempt) -> Failure | None:
    if outcome.error:
        hints = [hint for kind, hint in exercise.errors.items() if isinstance(outcome.error, kind)]
        return Failure(case, outcome, "".join(hints))
    if outcome.value is None:
        return Failure(case, outcome, "For this input the function reaches no `return`.")
    try:
        with np.errstate(all="ignore"):
            came = exercise.essence(outcome.value, *case)
    except Wrong as wrong:
        return Failure(case, outcome, str(wrong))
    due = exercise.essence(exercise.due(*case), *case)
    if _same(came, due):
        return None
    reason = ""
    if isinstance(came, np.ndarray) and came.squeeze().shape != due.squeeze().shape:
        wanted = f"shape {due.shape}" if due.ndim else "a single number"
        reason = f"The result has shape {came.shape}, where {wanted} is due."
    return Failure(case, outcome, reason)


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, tuple):
        return all(b is ... or _same(a, b) for a, b in zip(one, other, strict=True))
    if not isinstance(one, np.ndarray):
        return not isinstance(other, np.ndarray) and bool(one == other)
    one, other = one.squeeze(), other.squeeze()
    return one.shape == other.shape and np.allclose(one, other, 1e-6, 1e-8, equal_nan=True)


def _diagnosis(exercise: Exercise, failures: list[Failure]) -> str:
    """The usual mistake that reproduces every wrong value. One match could be a coincidence."""
    returned = [failure for failure in failures if not failure.outcome.error]
    for sentence, mistake in exercise.mistakes.items():
        if returned and all(_reproduces(exercise, mistake, failure) for failure in returned):
            return sentence
    return ""


def _reproduces(exercise: Exercise, mistake: Callable[..., Any], failure: Failure) -> bool:
    wrong, came = attempt(mistake, failure.case), failure.outcome.value
    if wrong.error:
        return False
    try:
        with np.errstate(all="ignore"):
            return exercise.agree(came, wrong.value, failure.case)
    except Wrong:
        return _show(came) == _show(wrong.value)


def _report(exercise: Exercise, failures: list[Failure]) -> str:
    case, outcome, reason = failures[0].case, failures[0].outcome, failures[0].reason
    rows = list(zip(exercise.parameters.split(), map(_show, case), strict=True))
    due, came, suffix = exercise.due(*case), outcome.value, ""
    if exercise.essence_name and not (outcome.error or reason):
        due, came = exercise.essence(due, *case), exercise.essence(came, *case)
        suffix = f" {exercise.essence_name}"
    if suffix or not exercise.essence_name:
        rows.append((f"due{suffix}", _show(due) if case else due))
    if error := outcome.error:
        rows.append(("raised", shorten(f"{type(error).__name__}: {error}", 160)))
    else:
        rows.append((f"yours{suffix}", _show(came)))
    if outcome.line:
        rows.append(("at", outcome.line))

    width = max(len(name) for name, _ in rows)
    lines = ["✗ Not yet. The smallest input that fails:" if case else "✗ Not yet."]
    lines += [f"    {name:>{width}}  {shown}" for name, shown in rows]
    if advice := _diagnosis(exercise, failures) or reason:
        lines.append(fill(advice, 90, initial_indent="  → ", subsequent_indent="    "))
    return "\n".join(lines)


def _show(value: Any) -> str:
    """A value on one short line, as a student would type it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        inside = ", ".join(map(_show, value[:12])) + (", ..." if len(value) > 12 else "")
        inside = inside if len(inside) < 300 else f"{inside[:300]}..."
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    if isinstance(value, float):
        return f"{round(value, 12) + 0:.6g}"
    return f"{value.__doc__}" if callable(value) and value.__doc__ else f"{value!r:.200}"


def arrays(*values: Any) -> tuple[Any, ...]:
    """A case, with each list turned into an array of floats."""
    return tuple(np.array(v, dtype=float) if isinstance(v, list) else v for v in values)
