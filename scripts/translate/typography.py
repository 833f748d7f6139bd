"""The spaces and apostrophes that a keyboard lacks. A language with no rules is left as typed."""

import re

from scripts.translate.cells import FORMULA, PROSE

NO_BREAK = "\u00a0"
RULES = {
    "fr": [
        (r"(?<=[^\W\d_])'(?=[^\W\d_]|[*\[«\0]|$)", "’"),
        (r"(?<! ) (?=[:;?!%»])|(?<=«) |(?<=\d) (?=\d{3}\b)", NO_BREAK),
    ],
}
_NOT_WORDS = (
    rf"(?s:{FORMULA.pattern})|`[^`\n]+`|\]\([^)\s]+\)|</?[a-z][^<>\n]*>|\|[-:| ]*-[-:| ]*\|"
)


def tidied(text: str, code: str, kind: str) -> str:
    not_words = re.compile(_NOT_WORDS if kind == PROSE else rf"{_NOT_WORDS}|\{{[^{{}}]*\}}")
    kept = iter([found[0] for found in not_words.finditer(text)])
    words = not_words.sub("\0", text)
    for pattern, replacement in RULES.get(code, []):
        words = re.sub(pattern, replacement, words)
    return re.sub("\0", lambda _: next(kept), words)
