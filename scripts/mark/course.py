"""The lessons that have exercises, and how to know one by its cells."""

import ast
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scripts import languages, lessons
from scripts.mark.files import Notebook
from scripts.mark.statements import Statement, statements_in

SHARED_IDS = 3  # ids are random, so a few in common are no accident


@dataclass(frozen=True)
class Task:
    """An exercise, as its lesson sets it."""

    name: str
    function: str
    parameters: tuple[str, ...]

    def is_checked_in(self, cell: str) -> bool:
        return bool(re.search(rf"""exercises\.check\(\s*["']{self.name}["']""", cell))

    def is_defined_in(self, cell: str) -> bool:
        parameters = r"\b[^,]*,\s*".join(self.parameters)
        return bool(re.search(rf"def {self.function}\(\s*{parameters}(?!\w)", cell))


@dataclass(frozen=True)
class Lesson:
    number: int
    path: Path
    tasks: tuple[Task, ...]
    ids: frozenset[str]
    statements: tuple[Statement, ...]

    @property
    def title(self) -> str:
        translated = languages.translated(self.path)
        return _title(translated if translated.exists() else self.path)

    def is_in(self, notebook: Notebook) -> bool:
        return len(self.ids & notebook.ids) >= SHARED_IDS or any(
            task.is_checked_in(cell) or task.is_defined_in(cell)
            for task in self.tasks
            for cell in notebook.code
        )


@cache
def lesson_at(path: Path) -> Lesson:
    notebook = lessons.read(path)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    return Lesson(
        lessons.number(path) if path in lessons.NOTEBOOKS else 0,
        path,
        tuple(map(_task, lessons.exercises_in(notebook))),
        frozenset(cell.id for cell in notebook.cells),
        tuple(statement for cell in code for statement in statements_in(cell)),
    )


@cache
def _title(path: Path) -> str:
    return lessons.read(path).cells[0].source.partition("\n")[0].lstrip("# ")


def chosen(numbers: list[int] | None = None) -> list[Lesson]:
    paths = [path for path in lessons.NOTEBOOKS if lesson_at(path).tasks]
    return [lesson_at(path) for path in lessons.chosen(numbers, paths)]


def is_of_the_course(notebook: Notebook) -> bool:
    return any(lesson_at(path).is_in(notebook) for path in lessons.ALL)


def _task(cells: lessons.ExerciseCells) -> Task:
    function = re.findall(lessons.CHECK, cells.check.source, re.MULTILINE)[0][1]
    parameters = [
        argument.arg
        for node in ast.parse(cells.stub.source).body
        if isinstance(node, ast.FunctionDef) and node.name == function
        for argument in node.args.args
    ]
    return Task(cells.name, function, tuple(parameters))
