"""The notebooks as data: where they are, how to run them, and where their exercises are.

An exercise is four cells, tagged `stub`, `check`, `hint` and `solution` in that order. The
solution holds one fenced Python block, which can take the place of the stub.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("0[0-9]_*.ipynb"))
LECTURE = FOLDER / "lecture_demos.ipynb"
ALL = [*NOTEBOOKS, LECTURE]
WIDGET = "application/vnd.jupyter.widget-view+json"
SECONDS_PER_CELL = 300


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


@dataclass(frozen=True)
class ExerciseCells:
    name: str
    stub: NotebookNode
    check: NotebookNode
    solution: str


def exercises_in(notebook: NotebookNode) -> Iterator[ExerciseCells]:
    for i, stub in enumerate(notebook.cells):
        if tagged(stub, "stub"):
            check, _, solution = notebook.cells[i + 1 : i + 4]
            name = re.search(r'exercises\.check\("(\w+)"', check.source)
            code = re.search(r"```python\n(.*?)\n```", solution.source, re.DOTALL)
            if not (name and code):
                raise ValueError(f"This stub lacks its check, hint or solution:\n{stub.source}")
            yield ExerciseCells(name[1], stub, check, code[1])


def execute(notebook: NotebookNode) -> None:
    """Run every cell, and change nothing but the outputs. A demo keeps only its still picture."""
    metadata = nbformat.from_dict(dict(notebook.metadata))
    NotebookClient(
        notebook,
        timeout=SECONDS_PER_CELL,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": FOLDER}},
    ).execute()
    metadata.pop("widgets", None)
    notebook.metadata = metadata
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
