"""What an exercise is, and how an answer to it becomes a few lines of feedback."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import fill, shorten
from typing import Any

import numpy as np

from helpers.exercises.kit.attempt import Attempt, Endless, attempt
from helpers.inputs import Array

BLANK = "○ Not tried yet. Replace the ... with your answer, and run both cells again."
LEFT_BLANK = "A ... is still in use. Is an earlier exercise that this one calls unfinished?"

Case = tuple[Any, ...]


class Wrong(Exception):
    """An answer fails for a reason that can be put in a sentence."""


def numbers(answer: Any, *_: Any) -> Array:
    """An answer as an array of floats, whether it came as a number, a list or an array."""
    try:
        array = np.asarray(answer)
        if array.dtype.kind in "biufO":
            return array.astype(float)
    except (TypeError, ValueError, OverflowError):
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
    gives the wrong answer that its key explains. `errors` explains an exception whose name or
    message holds the key. Answers are compared through `essence`, which
    drops whatever a right answer is free to choose, and raises Wrong if it cannot. If
    `essence_name` is set, the essences are shown in place of the answers.
    """

    parameters: str
    cases: Sequence[Case]
    due: Callable[..., Any]
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    errors: Mapping[str, str] = field(default_factory=dict)
    essence: Callable[..., Any] = numbers
    essence_name: str = ""

    def agree(self, one: Any, other: Any, case: Case) -> bool:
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
    case: Case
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

    tried = list(zip(exercise.cases, outcomes, strict=False))
    for case, outcome in tried:
        if failure := _judge(exercise, case, outcome):
            return _report(exercise, failure, _diagnosis(exercise, tried))
    return f"✓ Correct, on all {len(outcomes)} inputs." if exercise.parameters else "✓ Correct."


def _is_blank(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return any(item is ... or isinstance(item, list) and _is_blank(item) for item in value)
    return value is ... or value is None


def _is_untried(outcome: Attempt) -> bool:
    if outcome.error:
        return isinstance(outcome.error, NotImplementedError)
    return _is_blank(outcome.value)


def _judge(exercise: Exercise, case: Case, outcome: Attempt) -> Failure | None:
    if outcome.error:
        raised, known = repr(outcome.error), {"ellipsis": LEFT_BLANK, **exercise.errors}
        return Failure(case, outcome, next((known[key] for key in known if key in raised), ""))
    if outcome.value is None:
        return Failure(case, outcome, "For this input the function reaches no `return`.")
    if _is_blank(outcome.value):
        return Failure(case, outcome, LEFT_BLANK)
    try:
        with np.errstate(all="ignore"):
            came = exercise.essence(outcome.value, *case)
    except Wrong as wrong:
        return Failure(case, outcome, str(wrong))
    except Exception:
        return Failure(case, outcome, "The answer is not in the form that the exercise asks for.")
    due = exercise.essence(exercise.due(*case), *case)
    if _same(came, due):
        return None
    reason = ""
    if isinstance(came, np.ndarray) and came.squeeze().shape != due.squeeze().shape:
        wanted = f"{due.shape}" if due.ndim else "a single number"
        reason = f"The result has shape {came.shape}, but should be {wanted}."
    return Failure(case, outcome, reason)


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, tuple):
        return all(b is ... or _same(a, b) for a, b in zip(one, other, strict=True))
    if not isinstance(one, np.ndarray):
        return not isinstance(other, np.ndarray) and bool(one == other)
    one, other = one.squeeze(), other.squeeze()
    return one.shape == other.shape and np.allclose(one, other, 1e-6, 1e-8, equal_nan=True)


def _diagnosis(exercise: Exercise, tried: list[tuple[Case, Attempt]]) -> str:
    """The usual mistake that reproduces every value returned. One match could be a coincidence."""
    returned = [(case, outcome.value) for case, outcome in tried if not outcome.error]
    if all(_reproduces(exercise, exercise.due, *pair) for pair in returned):
        return ""
    for sentence, mistake in exercise.mistakes.items():
        if all(_reproduces(exercise, mistake, *pair) for pair in returned):
            return sentence
    return ""


def _reproduces(exercise: Exercise, mistake: Callable[..., Any], case: Case, came: Any) -> bool:
    wrong = attempt(mistake, case)
    if wrong.error:
        return False
    try:
        with np.errstate(all="ignore"):
            return exercise.agree(came, wrong.value, case)
    except Exception:
        return _show(came) == _show(wrong.value)


def _report(exercise: Exercise, failure: Failure, diagnosis: str) -> str:
    case, outcome, reason = failure.case, failure.outcome, failure.reason
    rows = list(zip(exercise.parameters.split(), map(_show, case), strict=True))
    due, came, suffix = exercise.due(*case), outcome.value, ""
    if exercise.essence_name and not (outcome.error or reason):
        due, came = exercise.essence(due, *case), exercise.essence(came, *case)
        suffix = f" {exercise.essence_name}"
    if suffix or not exercise.essence_name:
        rows.append((f"expected{suffix}", _show(due) if case else due))
    if error := outcome.error:
        rows.append(("raised", shorten(f"{type(error).__name__}: {error}", 160)))
    else:
        rows.append((f"yours{suffix}", _show(came)))
    if outcome.line:
        rows.append(("at", outcome.line))

    width = max(len(name) for name, _ in rows)
    lines = ["✗ Not yet. The smallest input that fails:" if case else "✗ Not yet."]
    lines += [f"    {name:>{width}}  {shown}" for name, shown in rows]
    if advice := diagnosis or reason:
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


def arrays(*values: Any) -> Case:
    """A case, with each list turned into an array of floats."""
    return tuple(np.array(v, dtype=float) if isinstance(v, list) else v for v in values)
