"""Read a folder or a zip into a list of files. Nothing is unpacked to the disk."""

import io
import json
import os
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from helpers.language import say
from scripts.mark import limits
from scripts.mark.limits import MB

Parts = tuple[str, ...]

CLUTTER = re.compile(
    r"\.ipynb_checkpoints|__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|\.git|\.?venv"
    r"|site-packages|__pycache__|\.\w+_cache|\.virtual_documents|\.idea|\.vscode|marks.*_feedback"
    r"|language\.json"
)
UNREADABLE = OSError, EOFError, BadZipFile, zlib.error, RuntimeError, ValueError
DEEPEST_FOLDER = 30  # the rest of a path is taken as a file's name
HAS_PASSWORD, HAS_UTF8_NAME = 0x1, 0x800  # flags of a zip's member


@dataclass(frozen=True)
class Notebook:
    ids: frozenset[str]
    code: tuple[str, ...]


@dataclass(frozen=True)
class File:
    """A notebook, or else the reason why not. In `parts`, a zip counts as a folder."""

    parts: Parts
    notebook: Notebook | None = None
    reason: str = ""
    is_refused: bool = False  # it may well hold answers, so the lecturer has to know
    is_clutter: bool = False
    is_folder: bool = False

    @property
    def name(self) -> str:
        return "/".join(self.parts)


class Refused(Exception):
    pass


@dataclass
class Allowance:
    """How many bytes a zip may unpack to."""

    limit: int
    spent: int = 0

    def spend(self, size: int) -> None:
        self.spent += size
        if self.spent > self.limit:
            raise Refused(
                say("It unpacks to more than the limit of {size:,} MB.", size=self.limit // MB)
            )


def read(source: Path) -> list[File]:
    if not source.exists():
        raise SystemExit(say("There is no folder or zip at {path}.", path=source))
    try:
        if source.is_dir():
            found = _in_folder(source, ())
        elif source.suffix.lower() == ".zip":
            found = _in_zip(source.open("rb"), (), 1, Allowance(limits.OUTER_ZIP))
        else:
            found = _on_disk(source.resolve(), (_text(os.fsencode(source.name)),))
        files = list(islice(found, limits.FILES + 1))
    except (Refused, *UNREADABLE) as error:
        raise SystemExit(
            say("Cannot mark {path}. {reason}", path=source, reason=_reason(error))
        ) from None
    if len(files) > limits.FILES:
        raise SystemExit(
            say("{path} holds more than the limit of {n:,} files.", path=source, n=limits.FILES)
        )
    return sorted(files, key=lambda file: file.parts)


def _in_folder(folder: Path, above: Parts) -> Iterator[File]:
    paths = list(folder.iterdir())
    if above and not paths:
        yield _empty_folder(above)
    for path in paths:
        yield from _on_disk(path, (*above, _text(os.fsencode(path.name))))


def _on_disk(path: Path, parts: Parts) -> Iterator[File]:
    try:
        if clutter := _clutter(parts):
            yield clutter
        elif path.is_symlink() or not (path.is_dir() or path.is_file()):
            raise Refused(say("It is a link or a device, and those are not followed."))
        elif path.is_dir():
            yield from _in_folder(path, parts)
        elif _is_zip(parts):
            yield from _in_zip(path.open("rb"), parts, 1, Allowance(limits.OUTER_ZIP))
        else:
            yield _file(parts, path.stat().st_size, lambda: path.open("rb"))
    except (Refused, *UNREADABLE) as error:
        yield File(parts, reason=_reason(error), is_refused=True)


def _in_zip(stream: IO[bytes], above: Parts, depth: int, allowance: Allowance) -> Iterator[File]:
    with stream, ZipFile(stream) as archive:
        members = [(member, (*above, *_path(member))) for member in archive.infolist()]
        yield from {file for _, parts in members if (file := _clutter(parts))}
        members = [(m, parts) for m, parts in members if parts != above and not _clutter(parts)]
        allowance.spend(sum(m.file_size for m, parts in members if _is_read(parts, m.file_size)))
        parents = {parts[:end] for _, parts in members for end in range(len(parts))}
        if above and not members:
            yield _empty_folder(above)
        for member, parts in members:
            try:
                if not member.filename.endswith(("/", "\\")):
                    yield from _member(archive, member, parts, depth, allowance)
                elif parts not in parents and ".." not in parts:
                    yield _empty_folder(parts)
            except (Refused, *UNREADABLE) as error:
                yield File(parts, reason=_reason(error), is_refused=True)


def _member(
    archive: ZipFile, member: ZipInfo, parts: Parts, depth: int, allowance: Allowance
) -> Iterator[File]:
    def opened() -> IO[bytes]:
        if member.flag_bits & HAS_PASSWORD:
            raise Refused(say("It is locked with a password."))
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # no bound holds on the others
            raise Refused(say("It is compressed in an unusual way. Make an ordinary zip."))
        return archive.open(member)

    if ".." in parts:
        raise Refused(say("Its path holds `..`, and could lead out of the zip."))
    if not _is_zip(parts):
        yield _file(parts, member.file_size, opened)
        return
    if depth == limits.ZIP_DEPTH:
        raise Refused(say("Zips are nested more than {n} deep.", n=limits.ZIP_DEPTH))
    content = io.BytesIO(_bounded(member.file_size, opened, limits.INNER_ZIP))
    inner = Allowance(limits.INNER_ZIP) if depth == 1 else allowance
    yield from _in_zip(content, parts, depth + 1, inner)


def _file(parts: Parts, size: int, opened: Callable[[], IO[bytes]]) -> File:
    if _may_be_notebook(parts):
        try:
            return File(parts, _notebook(_bounded(size, opened, limits.NOTEBOOK)))
        except Refused:
            if ".ipynb" in parts[-1].lower():
                raise
    return File(parts, reason=say("It is not a notebook."))


def _bounded(size: int, opened: Callable[[], IO[bytes]], limit: int) -> bytes:
    if size > limit:
        raise Refused(say("It is larger than the limit of {size} MB.", size=limit // MB))
    with opened() as stream:
        return stream.read(size)  # and no more, even if a zip has lied about the size


def _notebook(content: bytes) -> Notebook:
    """More lenient than nbformat, since only the code and the ids matter."""
    if not content:
        raise Refused(say("It is empty."))
    try:
        cells = json.loads(content)["cells"]
        ids = frozenset(str(cell.get("id")) for cell in cells)
        cells = [cell for cell in cells if cell.get("cell_type") not in ("markdown", "raw")]
        code = tuple("".join(cell.get("source") or "") for cell in cells)
    except json.JSONDecodeError as error:
        raise Refused(
            say("It is damaged: line {line} is not valid JSON.", line=error.lineno)
        ) from None
    except UnicodeDecodeError:
        raise Refused(say("It is damaged: a notebook is text in UTF-8, and this is not.")) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Refused(say("It is damaged, or is not a Jupyter notebook.")) from None
    if sum(map(len, code)) > limits.CODE:
        raise Refused(
            say("It holds more than the limit of {n:,} characters of code.", n=limits.CODE)
        )
    if sum(cell.count("\n") + cell.count(";") + 1 for cell in code) > limits.LINES:
        raise Refused(say("It holds more than the limit of {n:,} lines of code.", n=limits.LINES))
    return Notebook(ids, code)


def _is_zip(parts: Parts) -> bool:
    return parts[-1].lower().endswith(".zip")


def _may_be_notebook(parts: Parts) -> bool:
    """Browsers and mail add .json or .txt to the name, or drop its ending."""
    return bool(re.search(r"\.ipynb|\.json$|\.txt$|^[^.]*$", parts[-1].lower()))


def _is_read(parts: Parts, size: int) -> bool:
    if _is_zip(parts):
        return size <= limits.INNER_ZIP
    return _may_be_notebook(parts) and size <= limits.NOTEBOOK


def _clutter(parts: Parts) -> File | None:
    for end, part in enumerate(parts, 1):
        if CLUTTER.fullmatch(part) or parts[:end][-2:] == ("work", "backups"):
            reason = say("Backups and system files are not marked.")
            return File(parts[:end], reason=reason, is_clutter=True)
    return None


def _empty_folder(parts: Parts) -> File:
    return File(parts, reason=say("It is empty."), is_folder=True)


def _path(member: ZipInfo) -> Parts:
    name = member.filename
    is_marked = member.flag_bits & HAS_UTF8_NAME or member.orig_filename != name
    name = _text(name.encode() if is_marked else name.encode("cp437"))
    parts = re.split(r"[/\\]", name, maxsplit=DEEPEST_FOLDER)
    return tuple(part for part in parts if part not in ("", "."))


def _text(name: bytes) -> str:
    """A Mac zips names as UTF-8 without saying so, and Windows in Europe as code page 850."""
    try:
        return unicodedata.normalize("NFC", name.decode())
    except UnicodeDecodeError:
        return name.decode("cp850")


def _reason(error: BaseException) -> str:
    if isinstance(error, Refused):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return say("It cannot be read: {cause}.", cause=error.strerror)
    return say("The zip is damaged.")
