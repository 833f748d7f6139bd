"""A failed case, laid out in a few lines."""

from textwrap import fill, shorten
from typing import Any

import numpy as np

from helpers.exact import NEGLIGIBLE
from helpers.exercises.kit.trial import Trial
from helpers.exercises.kit.verdict import Wrong


def report(trial: Trial, diagnosis: Wrong | None, *, is_smallest: bool) -> str:
    exercise, case, outcome = trial.exercise, trial.case, trial.outcome
    rows = list(zip(exercise.parameters.split(), map(show, case), strict=True))
    if exercise.shown_as and trial.yours is not None:
        rows.append((f"expected {exercise.shown_as}", show(trial.expected)))
        rows.append((f"yours {exercise.shown_as}", show(trial.yours)))
    else:
        if not exercise.shown_as:
            expected = exercise.expected(*case)
            rows.append(("expected", show(expected) if case else expected))
        if outcome.returned:
            rows.append(("yours", show(outcome.value)))
    if outcome.error:
        rows.append(("raised", shorten(outcome.error, 160)))
    if outcome.line:
        rows.append(("at", outcome.line))

    width = max(len(name) for name, _ in rows)
    title = "The smallest input that fails:" if is_smallest else "This input shows why:"
    lines = [f"✗ Not yet. {title}" if case else "✗ Not yet."]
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
