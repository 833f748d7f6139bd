"""Turn the course's Markdown, with its TeX formulas, into Typst."""

import re

import pypandoc

FORMULA = re.compile(r"(`+|\n~~~).+?\1|(?<!\\)(\$\$?)(.+?)(?<!\\)\2", re.DOTALL)
TEXT_OR_NUMBER = re.compile(r"(\\text\{(?:\{,\}|[^{}])*\})|\d+(?:\{,\}\d+)+")
BREAKING_SPACES = re.compile(r"[^\S\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]+")
# pandoc magnifies a \big bracket, stroke and all, and does not know \lvert to be a bracket.
BEFORE_PANDOC = {
    r"\\[bB]igg?l?\s*(?=[(\[]|\\\{|\\langle)": r"\\left",
    r"\\[bB]igg?r?\s*(?=[)\]]|\\\}|\\rangle)": r"\\right",
    r"\\[bB]igg?[lmr]?(?![a-zA-Z])": "",
    r"\\lvert": r"\\left|",
    r"\\rvert": r"\\right|",
    r"(?<=\\mathbb [A-Z]) (?=\\operatorname)": r"\\,",
    r"\\operatorname(?=\{\w+\}\s*(\(|\\left))": r"\\mathrm",
    r"(?<!\\)\\;": r"\\ ",  # pandoc rounds this space to nothing
    r"\s+": " ",
    r"&(?=((?!\\begin).)*\\end\{cases\})": r"& \\quad ",  # Typst sets no gap before a condition
    r"^(?=.*\\dfrac)": r"\\text{DISPLAY}",  # pandoc forgets the size, so mark it for below
}
AFTER_PANDOC = {
    r'upright(?=\("\d+(,\d+)+"\))': "numeral",
    r"\btimes\.circle\b": "times.o",
    r"\bplus\.circle\b": "plus.o",
    r"\bdot\.circle\b": "dot.o",
    r'(\$ ?)upright\("DISPLAY"\) (.*?)( ?\$)': r"\1display(\2)\3",
    r'(?<=[^$])(?<!med) upright\(" ': ' upright("',  # Typst adds its own space around text
    r' "\) (?!\$|med)': '") ',
    r" (?=\$square\.filled)": "~",  # the end of a proof stays with its last word
    r"align\(center\)\[#table\(": "align(center)[#fitted-table(",
}


def typst(markdown: str) -> str:
    """Raises ValueError on a formula that cannot be read, which would else be printed as TeX."""
    try:
        source = pypandoc.convert_text(
            FORMULA.sub(_prepared, markdown),
            "typst",
            "gfm+raw_attribute+smart-gfm_auto_identifiers-autolink_bare_uris-emoji",
            extra_args=["--fail-if-warnings", "--wrap=preserve"],
        )
    except RuntimeError as error:
        raise ValueError(f"A formula cannot be typeset. {error}") from None
    return _replaced(AFTER_PANDOC, source)


def call(function: str, *arguments: str | int, body: str | None = None) -> str:
    """Markdown that calls a function of style.typ. The arguments stay text; `body` is Markdown."""
    head = f"#{function}({', '.join(map(literal, arguments))})"
    return _raw(head) if body is None else f"{_raw(head + '[')}{body}{_raw(']')}"


def literal(value: str | int) -> str:
    if isinstance(value, int):
        return str(value)
    return '"' + re.sub(r'["\\]', r"\\\g<0>", BREAKING_SPACES.sub(" ", value.strip())) + '"'


def with_whole_numbers(tex: str) -> str:
    """pandoc reads 0{,}25 as two numbers, and would space them or break the line between them."""
    return TEXT_OR_NUMBER.sub(
        lambda found: (found[1] or rf"\text{{{found[0]}}}").replace("{,}", ","), tex
    )


def _raw(code: str) -> str:
    # A tilde fence, since no line of ours starts with a tilde, whatever its text holds.
    return f"\n\n~~~{{=typst}}\n{code}\n~~~\n\n"


def _prepared(match: re.Match[str]) -> str:
    _, dollars, tex = match.groups()
    if not dollars:
        return match[0]
    tex = re.sub(r"\\ $", "", _replaced(BEFORE_PANDOC, with_whole_numbers(tex)).lstrip()).rstrip()
    return f"{dollars}{tex}{dollars}"


def _replaced(replacements: dict[str, str], text: str) -> str:
    for pattern, replacement in replacements.items():
        text = re.sub(pattern, replacement, text)
    return text
