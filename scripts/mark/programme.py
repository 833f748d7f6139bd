"""Choose, from a student's notebook, the statements that an answer needs.

No other statement is run. So a slow demo, an error or an endless loop elsewhere costs nothing.
"""

import marshal
import re
from collections import defaultdict
from dataclasses import dataclass

from helpers.exercises import Verdict
from helpers.language import say, to_say
from scripts.mark.course import Lesson, Task
from scripts.mark.files import Notebook
from scripts.mark.statements import UNPARSABLE, Statement, statements_in
from scripts.mark.worker import Job, Step

MOST_DEFINITIONS = 5
NOT_TRIED = to_say("○ Not tried.")
MISSING = to_say("○ Not tried: the notebook defines no function named {function}.")
NOT_PYTHON = to_say("✗ The cell that defines {function} is not valid Python.")


@dataclass(frozen=True)
class Placed:
    statement: Statement
    cell: int  # the lesson's own imports stand before the notebook, in cell −1


class Programme:
    """A notebook's statements in order. A moment is a number of statements that have been run."""

    def __init__(self, notebook: Notebook, lesson: Lesson) -> None:
        self.cells = notebook.code
        self.errors: dict[int, str] = {}
        self.placed = [Placed(s, -1) for s in lesson.statements if s.is_import]
        functions = {task.function for task in lesson.tasks}
        given = {s.gist for s in lesson.statements if s.binds & functions}
        for index, cell in enumerate(self.cells):
            try:
                for statement in statements_in(cell):
                    if statement.gist in given:  # a blank stub hides no answer, wherever it stands
                        self.placed.insert(0, Placed(statement, -1))
                    else:
                        self.placed.append(Placed(statement, index))
            except UNPARSABLE as error:
                self.errors[index] = f"{type(error).__name__}: {error}"
        self.writers = self._writers()

    def jobs(self, task: Task) -> list[Job]:
        """The answer as it is at its check, at the end, and after each definition. Most agree."""
        own = [i for i in self._binders(task.function) if self.placed[i].cell >= 0]
        if not own:
            return []
        checks = [index for index, cell in enumerate(self.cells) if task.is_checked_in(cell)]
        cell = max(min(checks, default=len(self.cells)), self.placed[own[0]].cell)
        at_check = sum(placed.cell <= cell for placed in self.placed)
        moments = [at_check, len(self.placed), *(index + 1 for index in own[-MOST_DEFINITIONS:])]
        readings = dict.fromkeys(self._needed(task.function, moment) for moment in moments)
        return [Job(task.name, task.function, list(map(self._step, r))) for r in readings]

    def verdict_without_running(self, task: Task) -> Verdict:
        for index, error in self.errors.items():
            if re.search(rf"def {task.function}\b", self.cells[index]):
                message = say(NOT_PYTHON, function=task.function)
                return Verdict("wrong", f"{message}\n    {error}", "syntax_error")
        message = NOT_TRIED if self._binders(task.function) else MISSING
        return Verdict("untried", say(message, function=task.function))

    def _step(self, index: int) -> Step:
        placed = self.placed[index]
        return Step(marshal.dumps(placed.statement.code), placed.statement.cell)

    def _binders(self, name: str) -> list[int]:
        return [i for i in self.writers[name] if name in self.placed[i].statement.binds]

    def _writers(self) -> dict[str, list[int]]:
        """For each name, the statements that bind it or change it. Modules are left as they are."""
        statements = [placed.statement for placed in self.placed]
        modules = {name for s in statements if s.is_import for name in s.binds}
        effects = {name: s.changes for s in statements if s.is_definition for name in s.binds}
        writers = defaultdict(list)
        for index, s in enumerate(statements):
            calls = (effects.get(name, ()) for name in s.reads)
            changed = set() if s.is_definition else set(s.changes).union(*calls) - modules
            for name in s.binds | changed | ({"*"} if s.imports_all else set()):
                writers[name].append(index)
        return writers

    def _needed(self, function: str, moment: int) -> tuple[int, ...]:
        needed = set(self.writers["*"])
        waiting, seen = [(function, moment)], set()
        while waiting:
            if (use := waiting.pop()) in seen:
                continue
            seen.add(use)
            for index in self._sources(*use):
                needed.add(index)
                statement = self.placed[index].statement
                waiting += [(name, index) for name in statement.reads]
                called = use[1] if statement.is_definition else index
                waiting += [(name, called) for name in statement.reads_later]
        return tuple(sorted(needed))

    def _sources(self, name: str, moment: int) -> list[int]:
        """What gives a name its value at that moment. If nothing above does, what is below."""
        writers = self.writers[name]
        above = [index for index in writers if index < moment]
        binders = [index for index in self._binders(name) if index < moment]
        if all(self._is_blank(index) for index in binders):
            below = [index for index in self._binders(name) if index >= moment]
            return [i for i in writers if i < min(below[1:], default=len(self.placed))]
        certain = [index for index in binders if self.placed[index].statement.always_binds]
        return [index for index in above if index >= max(certain, default=0)]

    def _is_blank(self, index: int) -> bool:
        return self.placed[index].cell < 0 and not self.placed[index].statement.is_import
