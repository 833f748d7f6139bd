"""The files of work/: each is backed up, then replaced in one step, or else left as it is."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from scripts.update import merge

# Copies from the first release have no record of their own. This is what its cells were.
RELEASE_1 = Path(__file__).with_name("release_1.json")
MOST_BYTES = 200_000_000


class LeftAlone(Exception):
    """Why a copy was not updated."""


def update(sources: Path, work: Path) -> list[str]:
    """Make the missing copies, and update the others. Return what to tell the student."""
    made, changed, conflicts, warnings = [], [], [], []
    for source in sorted(sources.glob("*.ipynb")):
        copy = work / source.name
        try:
            tally = _follow(source, copy)
        except (LeftAlone, OSError) as reason:
            warnings.append(f"{work.name}/{copy.name} is left as it is: {reason}")
            continue
        if tally is None:
            made.append(copy.stem)
        elif tally:
            changed.append(f"{copy.stem} ({tally.total()} cell{'s' * (tally.total() > 1)})")
            conflicts += [copy.stem] * bool(tally["conflict"])
    lines = [f"New in {work.name}/: {', '.join(made)}."] * bool(made)
    if changed:
        lines.append(
            f"Updated {', '.join(changed)}. Your answers are kept, and the old files are in "
            f"{work.name}/backups/. If JupyterLab has one of these open, save it there (choose "
            "Overwrite), close it, and update again."
        )
    if conflicts:
        lines.append(
            "The course changed cells that you had edited, so both versions are there. Look for "
            f'"Course update" in {", ".join(conflicts)}.'
        )
    return lines + warnings or [f"Your notebooks in {work.name}/ are up to date."]


def _follow(source: Path, copy: Path) -> Counter[str] | None:
    """What changed in the copy, or None if it is new."""
    with _reading("the course's own notebook is damaged ({})."):
        course = _parsed(source.read_bytes())
        nbformat.validate(course)
    if not copy.exists():
        course.metadata[merge.RECORD] = merge.record(merge.base_of(course))
        _replace(copy, _bytes(course), expecting=None)
        return None
    if copy.stat().st_size > MOST_BYTES:
        raise LeftAlone(f"it is over {MOST_BYTES / 1e6:.0f} MB. Clear its outputs.")
    before = copy.read_bytes()
    with _reading("it is damaged ({}). Rename it to get a fresh copy."):
        mine = _parsed(before)
        merged, tally = merge.merge(_base(mine, source.name), mine, course)
        if merged == mine:
            return tally
        after = _bytes(merged)
    backup = copy.parent / "backups" / f"{copy.stem} {datetime.now():%Y-%m-%d %H.%M.%S.%f}.ipynb"
    _replace(backup, before, expecting=None)
    _replace(copy, after, expecting=before)
    return tally


@contextmanager
def _reading(complaint: str) -> Iterator[None]:
    """A file can be malformed in too many ways to list, and for each the cure is to leave it."""
    try:
        yield
    except LeftAlone:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".splitlines()[0][:100]
        raise LeftAlone(complaint.format(cause)) from None


def _parsed(content: bytes) -> NotebookNode:
    """Without nbformat's validation, which would give random ids to cells that have lost theirs."""
    return nbformat.v4.to_notebook_json(json.loads(content))


def _base(copy: NotebookNode, name: str) -> merge.Base:
    if merge.RECORD not in copy.metadata:
        return merge.parse(json.loads(RELEASE_1.read_bytes()).get(name, ""))
    if copy.metadata[merge.RECORD].format != merge.FORMAT:
        raise LeftAlone("a later release of the course made it. Get that release.")
    return merge.parse(copy.metadata[merge.RECORD].cells)


def _bytes(notebook: NotebookNode) -> bytes:
    nbformat.validate(notebook)
    return f"{nbformat.v4.writes(notebook)}\n".encode()


def _replace(path: Path, content: bytes, *, expecting: bytes | None) -> None:
    """Whenever the process dies, the path holds all of the old content or all of the new."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if (path.read_bytes() if path.exists() else None) != expecting:
            raise LeftAlone("it was saved just now. Update again.")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
