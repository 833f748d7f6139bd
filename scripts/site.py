"""Write the whole course as static web pages, which need no network."""

import argparse
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from nbformat import NotebookNode, v4
from tqdm import tqdm

from helpers import practice
from scripts import lessons, output
from scripts.pages import page, source

SEED = 1
PRACTICE = f"""# Practice, with pencil and paper

Here is one problem of each kind. Each takes 5 to 15 minutes, and needs no Python. Work it on paper
before you open its solution.

The notebook `{lessons.PRACTICE.name}` makes as many more as you like, and checks each step of your
answer. There, the problems of this page have the seed {SEED}."""


def practice_problems() -> Iterator[str]:
    yield PRACTICE
    problems = (practice.problem(kind, seed=SEED) for kind in practice.KINDS)
    for lesson, group in groupby(problems, key=lambda problem: problem.lesson):
        yield f"## Lesson {lesson}"
        for problem in group:
            _, statement = problem.statement.split("\n\n", 1)
            yield f"### {problem.title}\n\n{statement}"
            for label, text in [("Hint", problem.hint), ("Solution", problem.solution)]:
                yield f"<details>\n<summary><b>{label}</b></summary>\n\n{text}\n\n</details>"


def practice_notebook() -> NotebookNode:
    return v4.new_notebook(cells=[v4.new_markdown_cell(text) for text in practice_problems()])


def write(folder: Path, paths: Sequence[Path]) -> None:
    """The first of `paths` is the start page."""
    names = [path.name for path in [*paths, lessons.PRACTICE]]
    notebooks = {path.name: source.read(path, names) for path in paths}
    notebooks[lessons.PRACTICE.name] = practice_notebook()
    course = {name: (f"{Path(name).stem}.html", page.title(notebooks[name])) for name in names}
    course[names[0]] = ("index.html", "Start")
    files = {
        course[name][0]: page.html(notebook, name, course).encode()
        for name, notebook in tqdm(notebooks.items(), desc="Typesetting", unit="page")
    }
    output.write(folder, files, replacing=["[0-9][0-9]_*.html"])


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python run.py site", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args(arguments).folder
    write(folder, lessons.NOTEBOOKS)
    print(f"Open {folder / 'index.html'}. The pages hold every proof and solution, in folds.")


if __name__ == "__main__":
    main()
