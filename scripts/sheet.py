"""Write each lesson's questions as a sheet to print, and their proofs as a separate key."""

import argparse
import re
from base64 import b64decode
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from nbformat import NotebookNode
from tqdm import tqdm

from helpers.language import say
from scripts import languages, lessons, output
from scripts.paper.document import COURSE, Document
from scripts.paper.markup import call

FIGURE_MILLIMETRES = 100
FOLD = re.compile(r"<details.*?</summary>|</details>", re.DOTALL)
HEADING = re.compile(r"\A#+ .*")


def proof_of(question: NotebookNode, notebook: NotebookNode) -> str:
    """The first `solution` fold before the next question, leaving out demos' and exercises'."""
    for previous, cell in pairwise(notebook.cells[notebook.cells.index(question) :]):
        if lessons.tagged(cell, "question"):
            break
        is_about_code = previous.cell_type == "code" or "```python" in cell.source
        if lessons.tagged(cell, "solution") and not is_about_code:
            return FOLD.sub("", cell.source).strip()
    return ""


def document(path: Path, *, key: bool) -> Document:
    notebook = lessons.read(lessons.in_language(path))
    title = notebook.cells[0].source.splitlines()[0].lstrip("# ")
    if key:
        name, label, footer = f"keys/{path.stem}_key", say("Key"), f"{title} · {say('Key')}"
    else:
        name, label, footer = f"sheets/{path.stem}", say("Exercise sheet"), title
    page = Document(name, title, f"{say(COURSE)} · {label}", footer)
    for cell in notebook.cells:
        text = without_links(cell.source)
        if lessons.tagged(cell, "question") and key:
            page.add(call("restated", body=text), without_links(proof_of(cell, notebook)))
        elif lessons.tagged(cell, "question"):
            page.add(call("statement", body=text))
        elif lessons.tagged(cell, "setup") and cell.cell_type == "code":
            alt = cell.metadata.get("alt", say("The figure of the text"))
            page.add(page.figure(picture_of(cell), FIGURE_MILLIMETRES, alt))
        elif lessons.tagged(cell, "setup"):
            page.add(call("given", body=HEADING.sub("", text)))
    return page


def picture_of(cell: NotebookNode) -> bytes:
    for shown in cell.outputs:
        if png := shown.get("data", {}).get("image/png"):
            return b64decode(png)
    raise SystemExit(
        f"This cell is tagged `setup`, but shows no figure. Run `python run.py refresh`.\n"
        f"{cell.source}"
    )


def without_links(markdown: str) -> str:
    return re.sub(r"\[([^][]+)\]\([\w./]+\.(?:ipynb|md)[^)]*\)", r"\1", markdown)


def with_questions() -> list[Path]:
    return [
        path
        for path in lessons.NOTEBOOKS
        if any(lessons.tagged(cell, "question") for cell in lessons.read(path).cells)
    ]


def write(folder: Path, paths: Sequence[Path]) -> None:
    files: dict[str, bytes] = {}
    for path in tqdm(paths, desc=say("Typesetting"), unit=say("lesson")):
        files |= document(path, key=False).files() | document(path, key=True).files()
    output.write(folder, files, replacing=[f"*/figures/{path.stem}*" for path in paths])


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python run.py sheet", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--lessons", nargs="+", type=int, metavar="N", help="default: all")
    languages.add_option(parser, "the sheets and their keys")
    options = parser.parse_args(arguments)
    languages.use(options.lang)
    folder = output.in_language(options.folder)
    write(folder, lessons.chosen(options.lessons, with_questions()))
    places = {name: folder / name for name in ("sheets", "keys")}
    print(say("The sheets are in {sheets}, and the keys in {keys}", **places))


if __name__ == "__main__":
    main()
