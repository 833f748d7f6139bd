"""Mark a class: the best verdict on each exercise for each student, and what happened."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from threading import Event, Lock

from tqdm import tqdm

from helpers.exercises import Verdict
from helpers.language import say, to_say
from scripts.mark import course, fresh, limits, running
from scripts.mark.course import Lesson
from scripts.mark.files import File, Notebook
from scripts.mark.programme import Programme
from scripts.mark.students import Student
from scripts.mark.worker import Job

RANK = {"untried": 0, "wrong": 1, "right": 2}
ONE_PARSER = Lock()  # neither Python's parser nor its warning filters may be shared by threads
INCIDENTS = {
    "endless": to_say("The answer to {exercise} took too long."),
    "memory": to_say("The answer to {exercise} took too much memory."),
    "crash": to_say("The answer to {exercise} stopped Python."),
    "syntax_error": to_say("The answer to {exercise} is not valid Python."),
    "only_visible_inputs": to_say(
        "The answer to {exercise} passes the lesson's inputs, but not new ones."
    ),
    "unconfirmed": to_say("The answer to {exercise} passed its check with wrong values."),
}


@dataclass
class Row:
    student: Student
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # of the lessons handed in
    counted: dict[str, str] = field(default_factory=dict)  # for each verdict, its file
    unmarked: list[tuple[str, str]] = field(default_factory=list)  # a file, and the reason
    notes: list[str] = field(default_factory=list)

    def point(self, exercise: str) -> int:
        return int(exercise in self.verdicts and self.verdicts[exercise].status == "right")

    @property
    def total(self) -> int:
        return sum(map(self.point, self.verdicts))


def mark(
    students: Sequence[Student], lessons: Sequence[Lesson], seed: int, workers: int
) -> list[Row]:
    cases = fresh.draw(seed, [task.name for lesson in lessons for task in lesson.tasks])
    notebooks = [file.notebook for student in students for file in _notebooks(student)]
    cancelled, judged = Event(), {}
    with ThreadPoolExecutor(workers) as pool:
        try:
            pending = {
                pool.submit(judge, notebook, lessons, cases, cancelled): notebook
                for notebook in dict.fromkeys(notebooks)
                if notebook
            }
            for done in tqdm(as_completed(pending), say("Marking"), len(pending), unit="notebook"):
                judged[pending[done]] = done.result()
        finally:  # after Ctrl+C, leave no student's code running
            cancelled.set()
            pool.shutdown(cancel_futures=True)
    return [_row(student, lessons, judged) for student in students]


def judge(
    notebook: Notebook, lessons: Sequence[Lesson], cases: fresh.Cases, cancelled: Event
) -> dict[str, Verdict]:
    """A verdict on each exercise of each lesson that the notebook holds."""
    found: dict[str, Verdict] = {}
    jobs: list[Job] = []
    with ONE_PARSER:
        for lesson in (lesson for lesson in lessons if lesson.is_in(notebook)):
            programme = Programme(notebook, lesson)
            for task in lesson.tasks:
                found[task.name] = programme.verdict_without_running(task)
                jobs += programme.jobs(task)
    for job, verdict in zip(jobs, running.verdicts(jobs, cases, cancelled), strict=False):
        if _is_better(verdict, found[job.exercise]):
            found[job.exercise] = verdict
    return found


def _is_better(verdict: Verdict, other: Verdict | None) -> bool:
    return other is None or RANK[verdict.status] > RANK[other.status]


def _notebooks(student: Student) -> list[File]:
    """None, past the limit: to mark only some would give a wrong mark that looks right."""
    files = [file for file in student.files if file.notebook]
    return files if len(files) <= limits.NOTEBOOKS else []


def _row(
    student: Student, lessons: Sequence[Lesson], judged: dict[Notebook, dict[str, Verdict]]
) -> Row:
    row, accepted = Row(student), _notebooks(student)
    if len(student.sources) > 1:
        row.notes.append(
            say("These were taken as one student's: {files}.", files=", ".join(student.sources))
        )
    attempts = defaultdict(list)
    for file in student.files:
        if not (file.notebook and accepted and (verdicts := judged[file.notebook])):
            _set_aside(file, row, is_too_many=not accepted)
            continue
        for name, verdict in verdicts.items():
            if _is_better(verdict, row.verdicts.get(name)):
                row.verdicts[name], row.counted[name] = verdict, file.name
        for lesson in lessons:
            own = (verdicts[task.name] for task in lesson.tasks if task.name in verdicts)
            if any(verdict.status != "untried" for verdict in own):
                attempts[lesson.number].append(file.name)
    for number, names in sorted(attempts.items()):
        if len(names) > 1:
            row.notes.append(
                say(
                    "Lesson {number} came {n} times, and the best answer to each exercise "
                    "counts: {files}.",
                    number=number,
                    n=len(names),
                    files=", ".join(names),
                )
            )
    for name, verdict in row.verdicts.items():
        if verdict.mistake in INCIDENTS:
            row.notes.append(say(INCIDENTS[verdict.mistake], exercise=name))
    if not row.verdicts:
        row.notes.append(say("No lesson was marked."))
    elif not attempts:
        row.notes.append(say("No exercise was tried."))
    return row


def _set_aside(file: File, row: Row, *, is_too_many: bool) -> None:
    reason, is_notable = file.reason, file.is_refused
    if file.notebook and is_too_many:
        reason = say(
            "There are more than the limit of {n} notebooks from one student.", n=limits.NOTEBOOKS
        )
        row.notes += [reason] * (reason not in row.notes)
    elif file.notebook and course.is_of_the_course(file.notebook):
        reason = say("It has none of the exercises that are being marked.")
    elif file.notebook:
        reason, is_notable = say("It is not a lesson of this course."), True
    row.unmarked.append((file.name, reason))
    if is_notable or len(row.student.files) == 1:
        row.notes.append(say("{file} was not marked. {reason}", file=file.name, reason=reason))
