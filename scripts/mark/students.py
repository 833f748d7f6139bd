"""Decide whose each file is. In doubt there are two rows, and a row that joins files says so."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from scripts import lessons
from scripts.mark.files import File

# How Moodle, Blackboard and Canvas name what they hand out.
PLATFORMS = [
    r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_",
    r".+_(?P<name>(?P<id>[^_]+))_attempt_\d{4}(-\d\d){5}",
    r"(?P<name>[^_\dA-Z]+)_(LATE_)?(?P<id>\d{4,})_\d{5,}_",
]
GAP = r"[\s_.-]"
TITLES = "|".join(
    rf"(0?{lessons.number(path)}{GAP}*)?{path.stem[3:].replace('_', f'{GAP}*')}"
    for path in lessons.NOTEBOOKS
)
TASK = "lesson|le[cç]on|chapter|chapitre|week|semaine|homework|hw|assignment|devoir|tp|lab"
LESSON = rf"{TITLES}|lecture_demos|({TASK}){GAP}*\d\d?"
COPY = rf"copy of|copie de|(copy|copie){GAP}*\d*"
ATTEMPT = rf"(attempt|try|essai|version|v){GAP}*\d\d?|final|{COPY}"
NOT_A_NAME = re.compile(rf"(?<![^\W_])({LESSON}|{ATTEMPT})(?![^\W_])|\(\d\d?\)", re.IGNORECASE)
HOLES = re.compile(rf"{GAP}*([(\[]?/[)\]]?{GAP}*)+")  # where such words were, marked by a /
NOBODY = re.compile(
    rf"({TASK}|untitled\d*|notebooks?|work|answers?|solutions?|submissions?|rendus?|class)?",
    re.IGNORECASE,
)
GROUP = re.compile(rf"(groupe?|classe?|section|td)({GAP}*\d+|{GAP}+\w\d*|(?-i:[A-Z]))", re.I)
ENDING = re.compile(r"(\.(ipynb|json|txt|zip))+$", re.IGNORECASE)


@dataclass
class Student:
    name: str
    files: list[File] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)  # the folders and loose files that are theirs


def sort_out(files: Sequence[File]) -> tuple[list[Student], list[File]]:
    """The students by name, and the files that are nobody's."""
    found: dict[tuple[str, str], Student] = {}
    for (name, identifier), source, own in _hand_ins(files, 0, ""):
        student = found.setdefault((name, identifier), Student(name))
        student.files += own
        student.sources.append(source)
    namesakes = Counter(name for name, _ in found)
    for (name, identifier), student in found.items():
        if namesakes[name] > 1 and identifier:
            student.name = f"{name} ({identifier})"
    owned = {id(file) for student in found.values() for file in student.files}
    students = sorted(found.values(), key=lambda student: student.name.casefold())
    return students, [file for file in files if id(file) not in owned]


def is_the_course(files: Sequence[File], depth: int = 0) -> bool:
    """Whether these files, below that depth, are a whole copy of the course."""
    return {"run.py", "notebooks"} <= {name for f in files for name in f.parts[depth : depth + 1]}


def _hand_ins(
    files: Sequence[File], depth: int, group: str
) -> Iterator[tuple[tuple[str, str], str, list[File]]]:
    """For each folder or loose file that is a student's: their name and id, its path, its files."""
    items = _items(files, depth)
    for item, own in items.items():
        source = "/".join(own[0].parts[: depth + 1])
        if on_platform := _on_platform(item):
            yield on_platform, source, own
        elif _holds_students(item, own, depth, is_alone=len(items) == 1):
            is_group = len(items) > 1 and GROUP.fullmatch(_stem(item))
            yield from _hand_ins(own, depth + 1, _stem(item) if is_group else group)
        elif name := _name_in(item):
            yield (name, group), source, own
        else:
            yield (_stem(item) or item, source), source, own


def _items(files: Sequence[File], depth: int) -> dict[str, list[File]]:
    """What a folder holds that could be a student's: folders, zips and notebooks."""
    items = defaultdict(list)
    for file in files:
        if len(file.parts) > depth and (item := file.parts[depth]) != "..":
            is_inside = len(file.parts) > depth + 1
            is_work = file.notebook or file.is_refused or file.is_folder
            if is_inside or is_work or _on_platform(item) and not file.is_clutter:
                items[item].append(file)
    return items


def _holds_students(item: str, files: Sequence[File], depth: int, *, is_alone: bool) -> bool:
    """Whether this folder wraps the class, or a part of it, and is not itself a student's."""
    inside = _items(files, depth + 1)
    if any(map(_on_platform, inside)):
        return True
    is_nobodys = not _name_in(item) or bool(GROUP.fullmatch(_stem(item)))
    if is_the_course(files, depth + 1) or not (inside and (is_nobodys or is_alone)):
        return False
    if any(map(_name_in, inside)) and (is_nobodys or len(inside) > 1):
        return True
    return any(
        _holds_students(name, own, depth + 1, is_alone=len(inside) == 1)
        for name, own in inside.items()
    )


def _on_platform(item: str) -> tuple[str, str] | None:
    match = next(filter(None, (re.match(pattern, item) for pattern in PLATFORMS)), None)
    return (match["name"], match["id"]) if match else None


def _stem(item: str) -> str:
    return ENDING.sub("", item)


def _name_in(item: str) -> str:
    """What is left without the words for a lesson or an attempt. It may be nothing."""
    stem = _stem(item)
    if NOT_A_NAME.search(stem):
        stem = HOLES.sub(" ", NOT_A_NAME.sub("/", stem)).strip()
    return "" if NOBODY.fullmatch(stem) else stem
