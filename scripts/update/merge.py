"""A three-way merge on cell ids, of the course into a student's copy.

A copy records in its own metadata what the course was when it last followed it: each cell's id and
a digest of its source. So the record and the cells are saved, restored and moved together.
"""

import hashlib
from collections import Counter
from copy import deepcopy

from nbformat import NotebookNode, from_dict

RECORD, FORMAT = "course_copy", 1
Base = dict[str, str]  # cell id: digest, in the order of the cells

BOTH_CHANGED = (
    "> **Course update.** The course has changed a cell that you had edited. The next cell is "
    "**the course's new version**, and the one after it is **yours**. Take what you need into "
    "yours, then delete this note and the course's version."
)
WITHDRAWN = (
    "> **Course update.** The course no longer has the next cell. It is kept because you had "
    "edited it."
)


def digest(cell: NotebookNode) -> str:
    text = f"{cell.cell_type}\n{cell.source}".replace("\r\n", "\n").rstrip()
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def base_of(notebook: NotebookNode) -> Base:
    return {cell.id: digest(cell) for cell in notebook.cells}


def record(base: Base) -> NotebookNode:
    return from_dict({"format": FORMAT, "cells": " ".join(f"{i}:{d}" for i, d in base.items())})


def parse(cells: str) -> Base:
    return dict(pair.split(":") for pair in cells.split())


def merge(
    base: Base, copy: NotebookNode, course: NotebookNode
) -> tuple[NotebookNode, Counter[str]]:
    """The copy brought up to date, and a count of its cells: changed, added, removed, conflict."""
    merged, latest, tally = (
        deepcopy(copy),
        {c.id: c for c in deepcopy(course.cells)},
        Counter[str](),
    )
    _mend_ids(merged.cells, base, base_of(course))
    mine = {cell.id: cell for cell in merged.cells}
    place: dict[str, list[NotebookNode]] = {}  # what stands in the place of each cell
    outdated: list[str] = []
    for key in mine | latest:
        place[key], event = _decide(base.get(key), mine.get(key), latest.get(key))
        tally.update([event] if event else [])
        if event == "conflict":  # what an earlier update set beside it goes, unless it was edited
            outdated += [other for other in mine if other == _id_beside(key, mine[other])]
    place |= {key: [] for key in outdated}

    merged.cells = [cell for key in _order(base, list(mine), list(latest)) for cell in place[key]]
    _mend_ids(merged.cells)
    merged.metadata[RECORD] = record(base_of(course))
    merged.nbformat_minor = max(merged.nbformat_minor, course.nbformat_minor)
    return merged, tally


def _decide(
    was: str | None, mine: NotebookNode | None, theirs: NotebookNode | None
) -> tuple[list[NotebookNode], str]:
    if mine is None:  # new in the course, or deleted by the student
        return ([theirs], "added") if theirs and digest(theirs) != was else ([], "")
    if theirs is None:
        if was is None:
            return [mine], ""
        if digest(mine) == was:
            return [], "removed"
        return [_aside(_note(WITHDRAWN), mine.id), mine], "conflict"
    if tags := [*theirs.metadata.get("tags", []), *mine.metadata.get("tags", [])]:
        mine.metadata.tags = list(dict.fromkeys(tags))
    if digest(theirs) in (was, digest(mine)):
        return [mine], ""
    if digest(mine) == was:
        return [theirs], "changed"
    # The student's version comes last, so that it is the one in force after Run All.
    return [_aside(_note(BOTH_CHANGED), mine.id), _aside(theirs, mine.id), mine], "conflict"


def _note(text: str) -> NotebookNode:
    return from_dict({"cell_type": "markdown", "metadata": {}, "source": text})


def _aside(cell: NotebookNode, key: str) -> NotebookNode:
    cell.id, cell.metadata = _id_beside(key, cell), from_dict({})
    return cell


def _id_beside(key: str, cell: NotebookNode) -> str:
    """An id that tells what the cell stands beside, and will show whether it has been edited."""
    return f"{key[:40]}-{digest(cell)}"


def _order(base: Base, mine: list[str], theirs: list[str]) -> list[str]:
    """The course's order, unless the student has moved its cells. Others follow their neighbour."""
    shared = [key for key in mine if key in base and key in theirs]
    if shared == [key for key in base if key in shared]:
        return _woven(theirs, mine, behind=set())
    return _woven(mine, theirs, behind=set(mine) - set(theirs))


def _woven(order: list[str], other: list[str], *, behind: set[str]) -> list[str]:
    """`order`, with each missing key after its neighbour in `other`, and after any of `behind`."""
    order, at = list(order), 0
    for key in other:
        if key not in order:
            while at < len(order) and order[at] in behind:
                at += 1
            order.insert(at, key)
        at = order.index(key) + 1
    return order


def _mend_ids(cells: list[NotebookNode], *known: Base) -> None:
    """Some editors drop ids or repeat them. A cell is then known by its text, if at all."""
    taken = {cell.get("id") for cell in cells}
    seen: set[str] = set()
    for cell in cells:
        if "id" not in cell or cell.id in seen:
            namesakes = [key for base in known for key in base if base[key] == digest(cell)]
            candidates = [cell.metadata.get("id"), *namesakes]
            candidates = [key for key in candidates if any(key in base for base in known)]
            candidates += [f"{digest(cell)}-{n}" for n in range(len(cells) + 1)]
            cell.id = next(key for key in candidates if key not in taken)
            taken.add(cell.id)
        seen.add(cell.id)
