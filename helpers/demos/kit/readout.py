"""The words and numbers beside a demo's picture. All text is escaped here, and nowhere else."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from html import escape
from itertools import groupby


@dataclass
class Readout:
    """What a scene has to say about one frame."""

    note: str = ""
    typed: list[tuple[str, Sequence[bool]]] = field(default_factory=list)  # text, and its marks
    numbers: dict[str, str] = field(default_factory=dict)
    table: list[list[str]] = field(default_factory=list)  # the first row is the header
    message: str = ""
    trouble: bool = False

    def warn(self, message: str) -> None:
        """Say that something is wrong with the present state."""
        self.message, self.trouble = message, True

    def html(self) -> str:
        parts = [f'<p class="course-note">{escape(self.note)}</p>']
        parts += [f'<p class="course-typed">{_marked(*entry)}</p>' for entry in self.typed]
        if self.numbers:
            rows = [
                _cells('th scope="row"', [name]) + _cells("td", [value])
                for name, value in self.numbers.items()
            ]
            parts.append(_table(rows))
        if self.table:
            header, *body = self.table
            parts.append(_table([_cells("th", header), *(_cells("td", row) for row in body)]))
        if self.message:
            kind = "course-message course-trouble" if self.trouble else "course-message"
            parts.append(f'<p class="{kind}" role="status">{escape(self.message)}</p>')
        return "".join(parts)


def number(value: float, digits: int = 4) -> str:
    """A number to a few significant digits, with a true minus sign."""
    return f"{value + 0.0:.{digits}g}".replace("inf", "∞").replace("-", "−")


def vector(values: Sequence[float], digits: int = 3) -> str:
    """A tuple of numbers, in which rounding noise beside a large entry reads as 0."""
    noise = 1e-12 * max(map(abs, values))
    return f"({', '.join(number(value * (abs(value) > noise), digits) for value in values)})"


def as_fraction(value: float) -> Fraction | None:
    """The small fraction that this number is, up to rounding, if there is one."""
    nearest = Fraction(value).limit_denominator(500)
    return nearest if math.isclose(nearest, value, rel_tol=1e-11) else None


def fraction(value: float) -> str:
    """A number as a small fraction if it is one, and in decimals if not."""
    exact = as_fraction(value)
    return number(value, 3) if exact is None else str(exact).replace("-", "−")


def _marked(text: str, marks: Sequence[bool]) -> str:
    html = ""
    for marked, run in groupby(zip(text, marks, strict=True), key=lambda pair: pair[1]):
        letters = escape("".join(letter for letter, _ in run))
        html += f"<mark>{letters}</mark>" if marked else letters
    return html


def _cells(tag: str, values: Sequence[str]) -> str:
    return "".join(f"<{tag}>{escape(value)}</{tag.split()[0]}>" for value in values)


def _table(rows: Sequence[str]) -> str:
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
