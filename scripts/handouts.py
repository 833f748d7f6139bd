"""Write a student edition and an answer edition of the course, as notebooks and as HTML."""

import argparse
import logging
import re
from copy import deepcopy
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter
from nbformat import NotebookNode

from scripts import lessons, output


def student_edition(notebook: NotebookNode) -> NotebookNode:
    """Without the proofs and the solutions. The hints stay."""
    for exercise in lessons.exercises_in(notebook):
        verdicts = [printed.get("text", "") for printed in exercise.check.outputs]
        if "..." not in exercise.stub.source or not all(v.startswith("○") for v in verdicts):
            raise SystemExit(
                f"The exercise {exercise.name!r} has been worked on, so the student edition would "
                "give it away. Make the handouts from an unsolved copy."
            )
    edition = deepcopy(notebook)
    edition.cells = [cell for cell in edition.cells if not lessons.tagged(cell, "solution")]
    return edition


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


def printable(notebook: NotebookNode, title: str) -> str:
    """A page with every fold open, whose links lead to the other pages."""
    page = deepcopy(notebook)
    for cell in page.cells:
        if cell.cell_type == "markdown":
            source = cell.source.replace("<details>", "<details open>")
            cell.source = re.sub(r"\]\((\w+)\.ipynb\)", r"](\1.html)", source)
    exporter = HTMLExporter(
        template_file="handout.html.j2",
        extra_template_paths=[str(Path(__file__).parent)],
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
    )
    exporter.log.setLevel(logging.ERROR)
    return exporter.from_notebook_node(page, {"metadata": {"name": title}})[0]


def without_links_to_docs(notebook: NotebookNode) -> NotebookNode:
    """A handout travels without the repository, so it names a doc where a lesson links to it."""
    for cell in notebook.cells:
        cell.source = re.sub(r"\[(.+?)\]\(\.\./(docs/[\w.]+).*?\)", r"\1 in `\2`", cell.source)
    return notebook


def write(folder: Path, paths: list[Path]) -> None:
    """Write the editions of some notebooks, unless that would overwrite someone's changes."""
    files = {}
    for path in paths:
        notebook = without_links_to_docs(lessons.read(path))
        lessons.keep_stills(notebook)
        notebook.metadata.pop("widgets", None)
        for name, make in [("student", student_edition), ("answers", answer_edition)]:
            edition = make(notebook)
            files[f"{name}/{path.name}"] = nbformat.writes(edition) + "\n"
            files[f"{name}/{path.stem}.html"] = printable(edition, f"{path.stem} ({name})")
    output.write(folder, {name: text.encode() for name, text in files.items()})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py handouts", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=lessons.ROOT / "handouts")
    folder = parser.parse_args().folder
    write(folder, lessons.NOTEBOOKS)
    print(f"Wrote {folder / 'student'} and {folder / 'answers'}")


if __name__ == "__main__":
    main()
