"""The files of work/: each is backed up, then replaced in one step, or else left as it is."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from datetime import datetime
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers import language
from helpers.language import ENGLISH, say, say_plural
from scripts import languages
from scripts.update import downloads, merge, record, switch

MOST_BYTES = 200_000_000
Editions = dict[str, NotebookNode]  # one notebook of the course, in each of its languages


class LeftAlone(Exception):
    """Why a copy was not updated."""


def update(sources: Path, work: Path) -> list[str]:
    """Make or update each copy, in the present language. Return what to tell the student."""
    made, switched, changed, conflicts, warnings = [], [], [], [], []
    for source in sorted(sources.glob("*.ipynb")):
        copy = work / source.name
        try:
            tally = _follow(source, copy)
        except (LeftAlone, OSError) as reason:
            file = f"{work.name}/{copy.name}"
            warnings.append(say("{file} is left as it is: {reason}", file=file, reason=reason))
            continue
        if tally is None:
            made.append(copy.stem)
            continue
        switched += [copy.stem] * tally.pop("switched", 0)
        conflicts += [copy.stem] * bool(tally["conflict"])
        if cells := tally.total():
            changed.append(
                say_plural("{name} ({n} cell)", "{name} ({n} cells)", cells, name=copy.stem)
            )
    return _report(work.name, made, switched, changed, conflicts) + warnings or [
        say("Your notebooks in {work}/ are up to date.", work=work.name)
    ]


def _report(
    work: str, made: list[str], switched: list[str], changed: list[str], conflicts: list[str]
) -> list[str]:
    lines = []
    if made:
        lines.append(say("New in {work}/: {names}.", work=work, names=", ".join(made)))
    if switched:
        lines.append(
            say_plural(
                "{n} notebook has changed language. If its kernel is running, restart it.",
                "{n} notebooks have changed language. If their kernels are running, restart them.",
                len(switched),
            )
        )
    if changed:
        lines.append(say("Updated {names}.", names=", ".join(changed)))
    if switched or changed:
        lines.append(
            say(
                "Your answers are kept, and the old files are in {work}/backups/. If JupyterLab "
                "has one of these open, save it there (choose Overwrite), close it, and update "
                "again.",
                work=work,
            )
        )
    if conflicts:
        lines.append(
            say(
                "The course changed cells that you had edited, so both versions are there. Look "
                'for "Course update" in {names}.',
                names=", ".join(conflicts),
            )
        )
    return lines


def _follow(source: Path, copy: Path) -> Counter[str] | None:
    """What changed in the copy, or None if it is new."""
    editions = _editions(source)
    code = language.current() if language.current() in editions else ENGLISH
    course = editions[code]
    latest = record.of(course, code, editions[ENGLISH])
    if not copy.exists():
        latest.write(course)
        _replace(copy, _bytes(course), expecting=None)
        return None
    if copy.stat().st_size > MOST_BYTES:
        raise LeftAlone(say("it is over {size} MB. Clear its outputs.", size=MOST_BYTES // 10**6))
    before = copy.read_bytes()
    with _reading(say("it is damaged ({cause}). Rename it to get a fresh copy.")):
        mine = _parsed(before)
        merged, tally = _merged(deepcopy(mine), source.name, editions, code)
        latest.write(merged)
        if merged == mine:
            return tally
        after = _bytes(merged)
    backup = copy.parent / "backups" / f"{copy.stem} {datetime.now():%Y-%m-%d %H.%M.%S.%f}.ipynb"
    _replace(backup, before, expecting=None)
    _replace(copy, after, expecting=before)
    return tally


def _editions(source: Path) -> Editions:
    editions = {}
    for code in language.available():
        if (path := languages.translated(source, code)).exists():
            with _reading(say("the course's own notebook is damaged ({cause}).")):
                editions[code] = _parsed(path.read_bytes())
                nbformat.validate(editions[code])
            downloads.mend_links(editions[code].cells, source.name)
    return editions


def _merged(
    mine: NotebookNode, name: str, editions: Editions, code: str
) -> tuple[NotebookNode, Counter[str]]:
    if record.KEY not in mine.metadata:
        ids = merge.base_of(editions[ENGLISH])
        downloads.mend_links([cell for cell in mine.cells if cell.get("id") in ids], name)
        last = downloads.likely_record(mine, name, editions)
    elif (stored := record.read(mine)) is None:
        raise LeftAlone(say("a later release of the course made it. Get that release."))
    else:
        last = stored
    course, old = editions[code], editions.get(last.language, editions[code])
    merge.mend_ids(mine.cells, last.cells, merge.base_of(old))
    if last.language == code:
        return merge.merge(last.cells, mine, course)
    base = switch.translate(mine, last, old, course, editions[ENGLISH])
    merged, tally = merge.merge(base, mine, course)
    switch.set_language(merged, course, last.language, code)
    return merged, tally + Counter(["switched"])


@contextmanager
def _reading(complaint: str) -> Iterator[None]:
    """A file can be malformed in too many ways to list, and for each the cure is to leave it."""
    try:
        yield
    except LeftAlone:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".splitlines()[0][:100]
        raise LeftAlone(complaint.format(cause=cause)) from None


def _parsed(content: bytes) -> NotebookNode:
    """Without nbformat's validation, which would give random ids to cells that have lost theirs."""
    return nbformat.v4.to_notebook_json(json.loads(content))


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
            raise LeftAlone(say("it was saved just now. Update again."))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
