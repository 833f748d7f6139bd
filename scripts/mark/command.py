"""Mark the notebooks in a folder or a zip. This runs the students' code, and is no sandbox."""

import argparse
import os
import secrets
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile

from scripts.mark import course, files, marks, pages, students, table

MOST_LISTED = 10


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python run.py mark", description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder or a zip")
    parser.add_argument("--out", type=Path, default="marks.csv", help="default: marks.csv")
    parser.add_argument("--semicolons", action="store_true", help="for a French spreadsheet")
    parser.add_argument("--lessons", nargs="+", type=int, metavar="N", help="default: all")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="default: new")
    parser.add_argument("--workers", type=int, default=cores(), help="default: one for each core")
    options = parser.parse_args(arguments)
    if options.seed < 0 or options.workers < 1:
        parser.error("--seed must be at least 0, and --workers at least 1.")
    if options.out.suffix.lower() != ".csv":
        parser.error(f"--out must name a file that ends in .csv, and not {options.out}.")
    return options


def refuse_to_replace(*paths: Path) -> None:
    for path in paths:
        if os.path.lexists(path):
            raise SystemExit(
                f"{path} exists already, and is never overwritten. Move it, or give another --out."
            )


def write_new(path: Path, content: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    with path.open("xb") as file:
        file.write(content)


def run(options: argparse.Namespace) -> None:
    out, lessons = options.out, course.chosen(options.lessons)
    page, folder = out.with_suffix(".html"), out.with_name(f"{out.stem}_feedback")
    refuse_to_replace(out, page, folder)
    everything = files.read(options.folder)
    if students.is_the_course(everything):
        raise SystemExit(
            f"{options.folder} is a copy of the course. Name the folder of the class's work."
        )
    found, strays = students.sort_out(everything)
    unmarked = [file for file in strays if not file.is_clutter]
    for file in unmarked[:MOST_LISTED]:
        print(f"{file.name!r} is no student's, and is not marked. {file.reason}")
    if not found:
        raise SystemExit(f"There is no notebook in {options.folder}.")
    out.parent.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=out.parent).close()  # if nothing can be written there, say so now

    rows = marks.mark(found, lessons, options.seed, options.workers)
    exercises = [task.name for lesson in lessons for task in lesson.tasks]
    write_new(out, table.as_csv(rows, exercises, ";" if options.semicolons else ","))
    write_new(page, pages.overview(rows, lessons, strays, options.seed, folder.name))
    for name, content in pages.feedback(rows, lessons).items():
        write_new(folder / name, content)
    print(
        f"Students: {len(rows)}. Rows with a note to read: {sum(bool(r.notes) for r in rows)}. "
        f"Files that are no student's: {len(unmarked)}.\n"
        f"The marks are in {out}, your page is {page}, and the feedback is in {folder}"
    )


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse(arguments)
    try:
        run(options)
    except OSError as error:
        raise SystemExit(f"Cannot write to {error.filename}: {error.strerror}.") from None
    except KeyboardInterrupt:
        raise SystemExit("Marking was interrupted.") from None
