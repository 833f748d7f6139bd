"""Fractions: recognising one in a float, and writing it down."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

EPS = float(np.finfo(float).eps)  # the relative spacing of float64
NEGLIGIBLE = 1e-12  # a few thousand EPS: a relative difference this small is rounding alone
# Among fractions this small, a float matches one within NEGLIGIBLE by chance once in 10,000 times.
LARGEST_DENOMINATOR = 10_000


def as_fraction(value: float, *, within: float = NEGLIGIBLE) -> Fraction | None:
    """The small fraction that this number is, up to a relative error, if there is one."""
    nearest = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    return nearest if math.isclose(nearest, value, rel_tol=within) else None


def exact(*values: Any, within: float = NEGLIGIBLE) -> str:
    """Numbers or lists of them, as "1/2, -3". One that is no small fraction stays a decimal."""
    flat = np.hstack(values).tolist()
    found = (as_fraction(v, within=within) if abs(v) > within else 0 for v in flat)
    return ", ".join(f"{v:.4g}" if f is None else str(f) for v, f in zip(flat, found, strict=True))
