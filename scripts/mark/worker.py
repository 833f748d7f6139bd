"""The process in which a student's code runs: `python -m scripts.mark.worker JOBS RESULTS`.

It writes a line of JSON for each job. A right answer comes with the values that it returned, since
the student's code could have changed the checks in this process.
"""

import json
import linecache
import marshal
import os
import pickle
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from helpers import language
from helpers.exercises import EXERCISES, Verdict
from helpers.exercises.kit import watch
from helpers.exercises.kit.attempt import Attempt, attempt
from helpers.exercises.kit.diagnosis import STOPPED
from helpers.exercises.kit.exercise import Case
from helpers.exercises.kit.judging import verdict_on
from helpers.language import say
from scripts import languages
from scripts.mark import fresh


class Step(NamedTuple):
    code: bytes  # one statement, compiled
    cell: str


class Job(NamedTuple):
    exercise: str
    function: str
    steps: list[Step]


def run(steps: Sequence[Step], namespace: dict[str, Any]) -> list[Attempt]:
    """Returns the failures. A step that lacks a name is tried again after the others."""
    outcomes: dict[Step, Attempt] = {}
    while steps:
        for step in steps:
            code, lines = marshal.loads(step.code), step.cell.splitlines(keepends=True)
            linecache.cache[code.co_filename] = len(step.cell), None, lines, code.co_filename
            outcomes[step] = attempt(partial(exec, code, namespace), ())
        early = [step for step in steps if outcomes[step].error.startswith("NameError")]
        steps = early if len(early) < len(steps) else []
    return [outcome for outcome in outcomes.values() if not outcome.returned]


def judge(job: Job, cases: Sequence[Case]) -> tuple[Verdict, list[Any]]:
    namespace: dict[str, Any] = {"__name__": "__main__", "display": print}
    failed = run(job.steps, namespace)
    if job.function in namespace:
        answer = namespace[job.function]
        verdict = judge_on_all(job.exercise, answer, cases)
    else:
        message = say("✗ {function} could not be defined.", function=job.function)
        verdict = Verdict("wrong", message, "undefined")
    if verdict.status == "right":
        function = answer if callable(answer) else lambda: answer
        every_case = [*EXERCISES[job.exercise].cases, *cases]
        return verdict, [attempt(function, case).value for case in every_case]
    message = verdict.message
    for outcome in failed[:3]:
        cause = outcome.error or say(STOPPED[outcome.stopped], seconds=watch.PATIENCE)
        failure = say("A statement that the answer needs did not finish:")
        message += f"\n{failure}\n    {outcome.line}\n    {cause}"
    return Verdict(verdict.status, message, verdict.mistake), []


def judge_on_all(name: str, answer: Any, cases: Sequence[Case]) -> Verdict:
    """The lesson's own cases come first, so that feedback repeats what the student saw."""
    verdict = verdict_on(EXERCISES[name], answer, EXERCISES)
    if verdict.status != "right" or not cases:
        return verdict
    second = verdict_on(fresh.exercise_on(name, cases), answer, EXERCISES)
    if second.status == "right":
        return Verdict(
            "right", say("✓ Correct, on the lesson's inputs and on {n} new ones.", n=len(cases))
        )
    report = second.message.partition("\n")[2]
    heading = say("✗ It passes the inputs of the lesson's check, but not new ones.")
    return Verdict("wrong", f"{heading}\n{report}", "only_visible_inputs")


def as_json(value: Any) -> Any:
    return value.astype(float).tolist() if hasattr(value, "astype") else None


def main(jobs_file: str, results_file: str) -> None:
    jobs, cases, watch.PATIENCE, code = pickle.loads(Path(jobs_file).read_bytes())
    languages.use(code)
    # The language is the lecturer's choice, so a student's `set_language` must do nothing.
    language.activate = lambda code, *more_catalogues: None
    with Path(results_file).open("a", encoding="ascii") as results:
        for job in jobs:
            verdict, values = judge(job, cases[job.exercise])
            line = [verdict.status, verdict.message, verdict.mistake, values]
            print(json.dumps(line, default=as_json), file=results, flush=True)
    os._exit(0)  # without waiting for any thread that an answer has started


if __name__ == "__main__":
    main(*sys.argv[1:])
