"""Write an exam in several variants, each with a key: worked solutions and a marking scheme."""

import argparse
import secrets
from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase

from tqdm import tqdm

from helpers.language import available, say
from helpers.practice import KINDS
from scripts import languages, output, variants
from scripts.paper import exam_pages
from scripts.paper.document import COURSE

DEFAULT_KINDS = [
    "feature_map",
    "witness",
    "rkhs",
    "spectrum",
    "hard_margin",
    "slacks",
    "adaboost",
    "perceptron",
]
MOST_VARIANTS = 12
LONGEST_TITLE = 150
SEED_DIGITS = 30
GUESSABLE = 10**18


def chosen_kinds(names: Sequence[str], lessons: Sequence[int]) -> list[str]:
    """The kinds named, and then every kind of the lessons named."""
    known = sorted({kind.lesson for kind in KINDS.values()})
    if unknown := [name for name in names if name not in KINDS]:
        raise SystemExit(f"There is no kind {unknown[0]!r}. The kinds are: {', '.join(KINDS)}.")
    if empty := [lesson for lesson in lessons if lesson not in known]:
        choices = ", ".join(map(str, known))
        raise SystemExit(f"Lesson {empty[0]} has no kind of problem. Choose among {choices}.")
    of_lessons = [name for name, kind in KINDS.items() if kind.lesson in lessons]
    return list(dict.fromkeys([*names, *of_lessons])) or DEFAULT_KINDS


def refuse_another_exam(folder: Path, seed: int) -> None:
    """Its papers may have been sat, and its keys are the only record of its seed."""
    homes = {output.in_language(folder, code) for code in available()}
    for key in (key for home in homes for key in home.glob("keys/variant_?_key.*")):
        source = key.with_suffix(".typ")
        if not source.is_file() or exam_pages.seed_line(seed).encode() not in source.read_bytes():
            raise SystemExit(
                f"{folder} holds the keys of another exam, so nothing was written. Name another "
                "folder. To make that exam again, give the --seed that is printed on its keys."
            )


def write(folder: Path, kinds: Sequence[str], count: int, seed: int, title: str) -> None:
    drawn = [
        variants.draw(kind, count, seed)
        for kind in tqdm(kinds, desc=say("Drawing"), unit=say("problem"))
    ]
    files: dict[str, bytes] = {}
    for index, letter in enumerate(
        tqdm(ascii_uppercase[:count], desc=say("Typesetting"), unit=say("variant"))
    ):
        problems = [versions[index] for versions in drawn]
        paper = exam_pages.paper(title, letter, problems)
        key = exam_pages.key(title, letter, problems, seed, count)
        for document in (paper, key):
            # Typst's own fonts hold Latin, Greek and Cyrillic. A title may need another script.
            files |= document.files(system_fonts=not title.isascii())
    output.write(folder, files, replacing=["*/variant_*", "*/figures/variant_*"])


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python run.py exam", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--variants", type=int, default=4, metavar="N", help="default: 4")
    parser.add_argument("--seed", type=int, help="default: a new one, printed on the keys alone")
    parser.add_argument("--kinds", nargs="+", default=[], metavar="KIND", help=", ".join(KINDS))
    parser.add_argument(
        "--lessons",
        nargs="+",
        default=[],
        type=int,
        metavar="N",
        help="every kind of these lessons",
    )
    parser.add_argument("--title", help="default: the course's name")
    languages.add_option(parser, "the papers and their keys")
    options = parser.parse_args(arguments)
    languages.use(options.lang)
    folder, seed = output.in_language(options.folder), options.seed
    title = say(COURSE) if options.title is None else options.title
    if not 1 <= options.variants <= MOST_VARIANTS:
        parser.error(f"--variants must be from 1 to {MOST_VARIANTS}, not {options.variants}.")
    if not 1 <= len(title.strip()) <= LONGEST_TITLE:
        parser.error(f"--title must have from 1 to {LONGEST_TITLE} characters.")
    if seed is None:
        seed = 10 ** (SEED_DIGITS - 1) + secrets.randbelow(9 * 10 ** (SEED_DIGITS - 1))
    if not 0 <= seed < 10 ** (2 * SEED_DIGITS):
        parser.error(f"--seed must be a whole number ≥ 0, of at most {2 * SEED_DIGITS} digits.")
    kinds = chosen_kinds(options.kinds, options.lessons)
    refuse_another_exam(options.folder, seed)
    write(folder, kinds, options.variants, seed, title)
    places = {name: folder / name for name in ("papers", "keys")}
    print(say("The papers are in {papers}, and the keys in {keys}", **places))
    if seed < GUESSABLE:
        print(say("A student could guess so short a seed. For a real exam, leave --seed out."))


if __name__ == "__main__":
    main()
