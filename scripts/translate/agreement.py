"""What a translation must share with its English: all but the words."""

import re
from collections import Counter
from collections.abc import Callable

from scripts.translate.cells import FORMULA, PROSE, STRING

CODE_SPAN = re.compile(r"`[^`\n]+`")
FIELD = re.compile(r"(?<!\{)\{([^{}]+)\}")


def difference(english: str, translation: str, kind: str) -> str:
    """How the two disagree, in words, or "" if they do not."""
    features: dict[str, Callable[[str], Counter[str]]] = {
        "formulas": _formulas,
        "code": lambda text: Counter(set(CODE_SPAN.findall(text))),
        "links": lambda text: Counter(re.findall(r"\]\(([^)\s]+)\)", text)),
        "numbers": _numbers,
    }
    if kind == PROSE:
        features["layout"] = _layout
    else:
        features["placeholders"] = _placeholders
    if kind == STRING:
        features["quotes"] = lambda text: Counter(re.findall(r'"|\n|\\n', text))
    for name, feature in features.items():
        due, found = feature(english), feature(translation)
        if due != found:
            lost, added = list(due - found), list(found - due)
            return f"differs in its {name}: the translation lacks {lost}, and adds {added}."
    return ""


def _formulas(text: str) -> Counter[str]:
    """Less their words and spacing. A decimal comma turns the other commas into semicolons."""
    bare = (re.sub(r"\\text\{[^}]*\}|\\[,;! ]|\s", "", f) for f in FORMULA.findall(text))
    return Counter({re.sub(r"\{+,\}+", ".", formula).replace(";", ",") for formula in bare})


def _placeholders(text: str) -> Counter[str]:
    """Less their widths, which follow the length of the words."""
    fields = FIELD.findall(re.sub(r"\{\{|\\text\{[^}]*\}", "", text))
    return Counter({re.sub(r":[<>^]?\d+$", "", field) for field in fields})


def _numbers(text: str) -> Counter[str]:
    return Counter(set(re.findall(r"[0-9]+", FIELD.sub("", FORMULA.sub("", text)))))


def _layout(text: str) -> Counter[str]:
    """The marks of headings, quotations, lists and tables, and the HTML tags."""
    bare = CODE_SPAN.sub("", FORMULA.sub("", text))
    return Counter(re.findall(r"^(?:#+|>|-|\d+\.) |\||</?\w+|\n\n", bare, re.MULTILINE)) + Counter(
        ["an unclosed **"] * (bare.count("**") % 2)
    )
