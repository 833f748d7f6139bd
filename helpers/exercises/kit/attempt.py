"""Run a student's function once, so that nothing it does can stop the notebook."""

import linecache
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from types import FrameType
from typing import Any

PATIENCE = 3.0  # seconds; every check runs on a handful of points


class Endless(BaseException):
    """The function overran. It is no Exception, so that a student's `except` lets it through."""


@dataclass
class Attempt:
    """What came back or what was raised, and the last of the student's lines that ran."""

    value: Any = None
    error: BaseException | None = None
    line: str = ""


def attempt(function: Callable[..., Any], arguments: Sequence[Any]) -> Attempt:
    outcome, arguments = Attempt(), deepcopy(arguments)
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    deadline = time.process_time() + PATIENCE
    last_line = 0

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal last_line
        if frame.f_code.co_filename != file:
            return None
        if time.process_time() > deadline:
            raise Endless(f"no answer after {PATIENCE:g} s. Is there a loop that never ends?")
        last_line = frame.f_lineno
        return watch

    debugger = sys.gettrace()
    with warnings.catch_warnings(action="ignore"):
        sys.settrace(watch)
        try:
            value = function(*arguments)
            outcome.value = list(value) if isinstance(value, Iterator) else value
        except (Exception, SystemExit, Endless) as error:
            outcome.error = error
            step = error.__traceback__
            while step:
                if step.tb_frame.f_code.co_filename == file:
                    last_line = step.tb_lineno
                step = step.tb_next
        finally:
            sys.settrace(debugger)
    if file and last_line:
        outcome.line = f"line {last_line}: {linecache.getline(file, last_line).strip()}"
    return outcome
