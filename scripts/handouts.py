"""Write a student edition and an answer edition of the course, as notebooks and as HTML."""

import argparse
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from tqdm import tqdm

from scripts import lessons, output
from scripts.pages import page, source


def student_edition(notebook: NotebookNode) -> NotebookNode:
    """Without the proofs, the solutions and whatever else gives an answer away. The hints stay."""
    source.require_unsolved(notebook)
    edition = deepcopy(notebook)
    edition.cells = [cell for cell in edition.cells if not is_an_answer(cell)]
    for cell in edition.cells:
        if lessons.tagged(cell, "spoiler-output"):
            cell.outputs, cell.execution_count = [], None
    return edition


def is_an_answer(cell: NotebookNode) -> bool:
    return lessons.tagged(cell, "solution") or lessons.tagged(cell, "spoiler")


def answer_edition(notebook: NotebookNode) -> NotebookNode:
    """With each solution in the place of its stub, and run."""
    edition = deepcopy(notebook)
    exercises = list(lessons.exercises_in(edition))
    for exercise in exercises:
        exercise.stub.source = exercise.solution
    lessons.execute(edition)
    for exercise in exercises:
        if not (verdict := exercise.check.outputs[-1].text).startswith("✓"):
            raise SystemExit(f"The solution of {exercise.name!r} fails its check:\n{verdict}")
    return edition


EDITIONS = {
    "student": ("Student edition", student_edition),
    "answers": ("Answer edition", answer_edition),
}


def write(folder: Path, paths: Sequence[Path]) -> None:
    """Write the editions of some notebooks, unless that would overwrite someone's changes."""
    names = [path.name for path in paths]
    notebooks = {path.name: source.read(path, names) for path in paths}
    course = {name: (f"{Path(name).stem}.html", page.title(notebooks[name])) for name in names}
    files = {}
    for name, notebook in tqdm(notebooks.items(), desc="Running", unit="lesson"):
        for subfolder, (label, make) in EDITIONS.items():
            edition = make(notebook)
            files[f"{subfolder}/{name}"] = nbformat.writes(edition) + "\n"
            html = page.html(edition, name, course, edition=label, unfolded=True)
            files[f"{subfolder}/{course[name][0]}"] = html
    output.write(folder, {name: text.encode() for name, text in files.items()})


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python run.py handouts", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=lessons.ROOT / "handouts")
    parser.add_argument(
        "--lessons", nargs="+", type=int, metavar="N", help="0 is the start page; default: all"
    )
    options = parser.parse_args(arguments)
    write(options.folder, lessons.chosen(options.lessons))
    print(f"Wrote {options.folder / 'student'} and {options.folder / 'answers'}")


if __name__ == "__main__":
    main()
