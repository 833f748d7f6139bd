"""A failed case, laid out in a few lines."""

from textwrap import fill, shorten
from typing import Any

import numpy as np

from helpers.exact import NEGLIGIBLE
from helpers.exercises.kit.attempt import Attempt
from helpers.exercises.kit.exercise import Case, Exercise
from helpers.exercises.kit.verdict import Wrong


def report(
    exercise: Exercise, case: Case, outcome: Attempt, diagnosis: Wrong | None, *, comparable: bool
) -> str:
    rows = list(zip(exercise.parameters.split(), map(show, case), strict=True))
    expected, yours, suffix = exercise.expected(*case), outcome.value, ""
    if exercise.shown_as and comparable and not outcome.error:
        expected, yours = (exercise.compared_by(value, *case) for value in (expected, yours))
        suffix = f" {exercise.shown_as}"
    if suffix or not exercise.shown_as:
        rows.append((f"expected{suffix}", show(expected) if case else expected))
    if error := outcome.error:
        rows.append(("raised", shorten(f"{type(error).__name__}: {error}", 160)))
    else:
        rows.append((f"yours{suffix}", show(yours)))
    if outcome.line:
        rows.append(("at", outcome.line))

    width = max(len(name) for name, _ in rows)
    lines = ["✗ Not yet. The smallest input that fails:" if case else "✗ Not yet."]
    lines += [f"    {name:>{width}}  {shown}" for name, shown in rows]
    if diagnosis:
        lines.append(fill(diagnosis.advice, 90, initial_indent="  → ", subsequent_indent="    "))
    return "\n".join(lines)


def show(value: Any) -> str:
    """A value on one short line, as a student would type it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        inside = ", ".join(map(show, value[:12])) + (", ..." if len(value) > 12 else "")
        inside = inside if len(inside) < 300 else f"{inside[:300]}..."
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    if isinstance(value, float):
        return "0" if abs(value) < NEGLIGIBLE else f"{value:.6g}"
    return f"{value.__doc__}" if callable(value) and value.__doc__ else f"{value!r:.200}"
