"""Run a notebook's answers in a process of their own, and outlive whatever they do to it."""

import json
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import psutil

from helpers.exercises import EXERCISES, Verdict
from helpers.exercises.kit.attempt import Attempt
from helpers.exercises.kit.trial import Trial
from helpers.language import current, say, to_say
from scripts import lessons
from scripts.mark import fresh, limits
from scripts.mark.worker import Job

LOOK_EVERY = 0.05  # seconds
LONGEST_MESSAGE = 5000
ENVIRONMENT = {
    "PYTHONPATH": str(lessons.ROOT),
    "PYTHONHASHSEED": "0",  # the same order in a set, each time the class is marked
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
DIED = Verdict("wrong", to_say("✗ Python itself stopped while it ran this answer."), "crash")
TOO_SLOW = Verdict("wrong", to_say("✗ It was stopped for taking too long."), "endless")
TOO_LARGE = Verdict("wrong", to_say("✗ It was stopped for taking too much memory."), "memory")
UNCONFIRMED = Verdict(
    "wrong",
    to_say("✗ Its check passed, but the values that it returns are not right."),
    "unconfirmed",
)


def verdicts(jobs: Sequence[Job], cases: fresh.Cases, cancelled: Event) -> list[Verdict]:
    """One for each job. If a job ends its process, a new process takes up the rest."""
    found: list[Verdict] = []
    while len(found) < len(jobs) and not cancelled.is_set():
        rest = jobs[len(found) :]
        lines, ending = _run(rest, cases, cancelled)
        found += [_confirmed(job, line, cases) for job, line in zip(rest, lines, strict=False)]
        if len(lines) < len(rest):
            found.append(_said(ending))
    return found


def _said(verdict: Verdict) -> Verdict:
    return replace(verdict, message=say(verdict.message))


def _run(jobs: Sequence[Job], cases: fresh.Cases, cancelled: Event) -> tuple[list[bytes], Verdict]:
    """The lines that the worker wrote, and the verdict on the job at which it stopped, if any."""
    with TemporaryDirectory(prefix="mark-", ignore_cleanup_errors=True) as name:
        task, results, scratch = (Path(name, part) for part in ("jobs", "results", "scratch"))
        task.write_bytes(pickle.dumps((jobs, cases, limits.CALL_SECONDS, current())))
        scratch.mkdir()
        with results.open("w+b") as written:
            worker = psutil.Popen(
                [sys.executable, "-P", "-m", "scripts.mark.worker", task, results],
                cwd=scratch,
                env=os.environ | ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            ending = _supervise(worker, written.fileno(), cancelled)
            return written.read().split(b"\n")[:-1], ending


def _supervise(worker: psutil.Popen, results: int, cancelled: Event) -> Verdict:
    family = {worker}
    size, since = 0, time.monotonic()
    try:
        while worker.poll() is None and not cancelled.wait(LOOK_EVERY):
            with suppress(psutil.Error):
                family.update(worker.children(recursive=True))
            if sum(map(_memory, family)) > limits.MEMORY:
                return TOO_LARGE
            if size != (size := os.fstat(results).st_size):
                since = time.monotonic()
            if time.monotonic() - since > limits.ANSWER_SECONDS:
                return TOO_SLOW
        return DIED
    finally:
        for process in family:
            with suppress(psutil.Error):
                process.kill()
        worker.wait()


def _memory(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_info().rss
    return 0


def _confirmed(job: Job, line: bytes, cases: fresh.Cases) -> Verdict:
    """A point is given here, where no student's code has run."""
    try:
        status, message, mistake, values = json.loads(line)
        if status == "right" and not _are_right(job.exercise, values, cases):
            return _said(UNCONFIRMED)
        if status not in ("right", "wrong", "untried"):
            return _said(UNCONFIRMED)
    except (ValueError, TypeError, OverflowError, RecursionError):
        return _said(UNCONFIRMED)
    return Verdict(status, str(message)[:LONGEST_MESSAGE], str(mistake) if mistake else None)


def _are_right(name: str, values: Any, cases: fresh.Cases) -> bool:
    exercise = fresh.exercise_on(name, [*EXERCISES[name].cases, *cases[name]])
    pairs = zip(exercise.cases, values, strict=True)
    return all(Trial(exercise, case, Attempt(value)).is_right for case, value in pairs)
