"""Numbers as students type them. Text is matched against patterns, and is never evaluated."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice
from numbers import Rational, Real
from typing import Any

import numpy as np

from helpers.language import decimal_mark, say

MOST_LETTERS = 400
MOST_READINGS = 2000  # of the commas in one entry
FLOAT_NOISE = 1e-9  # what a computation in floats may leave in its last digits
DECIMAL = r"(?:\d+\.?\d*|\.\d+)"
NUMBER = re.compile(rf"([+-]?{DECIMAL})(?:e([+-]?\d\d?))?(?:/([+-]?{DECIMAL}))?(%?)", re.IGNORECASE)
INNER_COMMA = re.compile(r"(?<=\d),(?=\d)")
SYMBOLS = str.maketrans("−–—‐‑⁄∕÷，；．＋－／", "-----///,;.+-/", "ᵀ$'\"‘’“”«»")


class Unclear(Exception):
    """An entry that cannot be judged as it stands: its key, and a question for the student."""

    def __init__(self, key: str, question: str) -> None:
        super().__init__(key, question)
        self.key, self.question = key, question


@dataclass(frozen=True)
class Typed:
    """A number. If it came as a decimal, `unit` is the worth of its last digit."""

    value: Fraction
    unit: Fraction = Fraction(0)
    may_be_thousands: bool = False  # as in 1,250

    def matches(self, due: Fraction) -> bool:
        error = abs(self.value - due)
        is_float = self.unit and error <= FLOAT_NOISE * (abs(due) + 1)
        return error == 0 or bool(is_float) or error < self.unit <= abs(self.value) / 100

    def is_too_rough_for(self, due: Fraction) -> bool:
        """It could be `due`, rounded to too few digits."""
        allowed = self.unit if abs(self.value) >= 10 * self.unit else self.unit / 2
        return abs(self.value - due) < allowed


def is_blank(entry: Any) -> bool:
    return entry is None or entry is ... or (isinstance(entry, str) and not _tidy(entry))


def numbers(entry: Any, count: int, width: int = 1) -> list[Typed]:
    """Exactly `count` numbers, in rows of `width`, from text or from Python's numbers and lists."""
    is_text = isinstance(entry, str)
    found = _from_text(entry, count, width) if is_text else _from_python(entry, count)
    if len(found) != count:
        question = say(
            "I expected {due}, and read {found}. Which did you mean?", due=count, found=len(found)
        )
        raise Unclear("count", question)
    return found


def _from_python(entry: Any, most: int) -> list[Typed]:
    found: list[Typed] = []
    waiting = [entry]
    for _ in range(10 * most):
        if not waiting:
            return found
        item = waiting.pop(0)
        if isinstance(item, np.ndarray):
            item = list(np.asarray(item).flat)
        if isinstance(item, list | tuple):
            waiting[:0] = item
        elif isinstance(item, Rational):
            found.append(Typed(Fraction(int(item.numerator), int(item.denominator))))
        elif isinstance(item, Real) and abs(float(item)) < 1e-99:
            found.append(Typed(Fraction(0)))
        else:
            found += numbers(str(item), 1)
    raise Unclear(
        "count", say("I expected {due}, and read many more. Which did you mean?", due=most)
    )


def _tidy(text: str) -> str:
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return " ".join(visible.translate(SYMBOLS).split())


def _from_text(text: str, count: int, width: int) -> list[Typed]:
    if len(text) > MOST_LETTERS:
        raise Unclear("long", say("Could you keep it to {most} characters?", most=MOST_LETTERS))
    mark = decimal_mark()
    if mark == ",":
        text = _without_thousands_spaces(text, count)
        text = re.sub(r"(^|[;(−-])\s*,(?=\d)", r"\g<1>0,", text)  # ,5 is a half, as .5 is
    text = re.sub("[¼-¾⅐-⅞]", lambda sign: f" {unicodedata.normalize('NFKC', sign[0])} ", text)
    text = re.sub(r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2", _tidy(text))
    text = re.sub(
        r"^[^\d=≈][^=≈+*;,-]{0,20}[=≈]|^[=≈]|(?<=[\d)\]])\.$", "", text
    )  # "w = …", and a full stop
    text = re.sub(r"(?<![\d)\]])([+-]) ?\( ?([\d.,/ ]+?/[\d. ]+) ?\)", r"\1\2", text)  # −(1/2)
    text = re.sub(r" ?([/%])", r"\1", re.sub(r"([/+-]) ", r"\1", text))

    # A comma between two digits is a decimal point or a separator. The count says how many of each.
    commas = [found.start() for found in INNER_COMMA.finditer(text)]
    surplus = len(commas) if _has_decimal_commas(text, count, width) else len(_words(text)) - count
    readings = []
    for points in islice(combinations(commas, max(min(surplus, len(commas)), 0)), MOST_READINGS):
        words = _words("".join("." if i in points else letter for i, letter in enumerate(text)))
        if all(map(NUMBER.fullmatch, words)):
            readings.append(words)
    if not readings:
        raise Unclear(
            "unreadable", say("Could you write it with numbers only, such as −3, 1/6 or 0.25?")
        )
    if len(readings) > 1:
        one, other = (say("; ").join(words).replace(".", mark) for words in readings[:2])
        question = say(
            "Do you mean ({one}) or ({other})? Separate with semicolons.", one=one, other=other
        )
        raise Unclear("ambiguous", question)
    thousands = surplus > 0 and bool(re.search(r"(?<![\d,])[1-9]\d{0,2},\d{3}(?!\d)", text))
    return [_number(word, thousands and mark != ",") for word in readings[0]]


def _has_decimal_commas(text: str, count: int, width: int) -> bool:
    """Whether they plainly are, so that a short list is not made whole by cutting its decimals."""
    if not all(map(NUMBER.fullmatch, _words(INNER_COMMA.sub(".", text)))):
        return False
    if decimal_mark() == "," and len(_words(text)) < count:
        return True
    parts = text.strip("; ").split(";")
    are_rows = re.search(r"[)\]] ?;", text) or all(len(_words(part)) == width for part in parts)
    return len(parts) > 1 and not (are_rows and len(_words(text)) == count)


def _without_thousands_spaces(text: str, count: int) -> str:
    """An ordinary space may separate two numbers, unless semicolons have already done so."""
    is_separated = text.strip().rstrip(";").count(";") == count - 1
    space = r"[ \xa0\u2009\u202f]" if is_separated else r"[\xa0\u2009\u202f]"
    grouped = rf"(?<![\d.,])[1-9]\d{{0,2}}({space}\d{{3}})+(?!\d)"
    return re.sub(grouped, lambda number: "".join(number[0].split()), text)


def _words(text: str) -> list[str]:
    return re.findall(r"[^ ,;()\[\]{}|]+", text)


def _number(word: str, may_be_thousands: bool) -> Typed:
    top, exponent, bottom, percent = NUMBER.fullmatch(word).groups()  # type: ignore[union-attr]
    if bottom and Fraction(bottom) == 0:
        raise Unclear("zero", say("There is a division by 0. What did you mean?"))
    scale = Fraction(10) ** (int(exponent or 0) - 2 * len(percent)) / Fraction(bottom or 1)
    places = len(top.partition(".")[2])
    is_decimal = not bottom and (places or percent or int(exponent or 0) < 0)
    return Typed(Fraction(top) * scale, scale / 10**places * bool(is_decimal), may_be_thousands)
