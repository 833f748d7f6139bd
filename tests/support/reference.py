"""Exact answers from tests/data, where a non-integer is a string such as "3/4" or "sqrt(2)"."""

import json
import math
from pathlib import Path

import numpy as np

DATA = Path(__file__).parents[1] / "data"


def load(name):
    return json.loads((DATA / f"{name}.json").read_text("utf-8"))


def exact(value):
    """A number, an expression or nested lists of them, as floats."""
    if isinstance(value, list):
        return np.array([exact(item) for item in value])
    return float(eval(value, dict(vars(math))) if isinstance(value, str) else value)
