"""A three-way merge on cell ids, of the course into a student's copy."""

import hashlib
import unicodedata
from collections import Counter
from copy import deepcopy

from nbformat import NotebookNode, from_dict

from helpers.language import say, to_say

Base = dict[str, str]  # cell id: digest, in the order of the cells

BOTH_CHANGED = to_say(
    "> **Course update.** The course has changed a cell that you had edited. The next cell is "
    "**the course's new version**, and the one after it is **yours**. Take what you need into "
    "yours, then delete this note and the course's version."
)
WITHDRAWN = to_say(
    "> **Course update.** The course no longer has the next cell. It is kept because you had "
    "edited it."
)


def digest(cell: NotebookNode) -> str:
    text = f"{cell.cell_type}\n{cell.source}".replace("\r\n", "\n").rstrip()
    composed = unicodedata.normalize("NFC", text)  # an accent may be stored apart from its letter
    return hashlib.sha256(composed.encode(errors="replace")).hexdigest()[:12]


def base_of(notebook: NotebookNode) -> Base:
    return {cell.id: digest(cell) for cell in notebook.cells}


def merge(
    base: Base, copy: NotebookNode, course: NotebookNode
) -> tuple[NotebookNode, Counter[str]]:
    """The copy brought up to date, and a count of its cells: changed, added, removed, conflict."""
    merged, latest, tally = (
        deepcopy(copy),
        {c.id: c for c in deepcopy(course.cells)},
        Counter[str](),
    )
    mine = {cell.id: cell for cell in merged.cells}
    place: dict[str, list[NotebookNode]] = {}  # what stands in the place of each cell
    outdated: list[str] = []
    for key in mine | latest:
        place[key], event = _decide(base.get(key), mine.get(key), latest.get(key))
        tally.update([event] if event else [])
        if event == "conflict":  # what an earlier update set beside it goes, unless it was edited
            outdated += [other for other in mine if is_beside(key, mine[other])]
    place |= {key: [] for key in outdated}

    merged.cells = [cell for key in _order(base, list(mine), list(latest)) for cell in place[key]]
    mend_ids(merged.cells)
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
        return [note(say(WITHDRAWN), mine.id), mine], "conflict"
    if tags := [*theirs.metadata.get("tags", []), *mine.metadata.get("tags", [])]:
        mine.metadata.tags = list(dict.fromkeys(tags))
    if digest(theirs) in (was, digest(mine)):
        return [mine], ""
    if digest(mine) == was:
        return [theirs], "changed"
    # The student's version comes last, so that it is the one in force after Run All.
    return [note(say(BOTH_CHANGED), mine.id), aside(theirs, mine.id), mine], "conflict"


def note(text: str, key: str) -> NotebookNode:
    return aside(from_dict({"cell_type": "markdown", "source": text}), key)


def aside(cell: NotebookNode, key: str) -> NotebookNode:
    cell.id, cell.metadata = _id_beside(key, cell), from_dict({})
    return cell


def is_beside(key: str, cell: NotebookNode) -> bool:
    return cell.id == _id_beside(key, cell)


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


def mend_ids(cells: list[NotebookNode], *known: Base) -> None:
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
