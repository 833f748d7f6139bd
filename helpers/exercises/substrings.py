"""Exercises of lesson 3."""

from collections import Counter
from collections.abc import Collection
from typing import Any

import numpy as np

from helpers import gram, strings
from helpers.exercises.kit.feedback import Exercise, Wrong, search_exercise


def in_any_order(answer: Any, *_: Any) -> list[str]:
    pieces = list(answer.elements()) if isinstance(answer, Counter) else answer
    is_list = isinstance(pieces, Collection) and not isinstance(pieces, str)
    if not (is_list and all(isinstance(piece, str) for piece in pieces)):
        raise Wrong("Return a list of strings.")
    return sorted(pieces)


def counted(reading: str) -> Any:
    return lambda x, z, length: strings.Spectrum(length=length, count=reading)([x], [z])[0, 0]


def verify_counterexample(answer: Any) -> None:
    if not 1 <= len(in_any_order(answer)) <= 100:
        raise Wrong("Return a list of three strings, or of a few more.")
    K = np.sign(strings.Spectrum(length=5)(list(answer)))
    if not gram.check_psd(K).is_psd:
        return
    if len(K) < 3:
        advice = "With fewer than three strings it always is."
    elif not K.diagonal().all():
        advice = "A string shorter than 5 shares nothing, even with itself."
    elif K.all():
        advice = "All of them are alike, as if they were one point. Make one pair share nothing."
    elif K.sum() == len(K):
        advice = "No two share a substring of 5 letters, as if they were orthogonal. Link some."
    else:
        advice = "They fall into separate families. Can one string belong to two?"
    raise Wrong(f"Their 0/1 matrix, {K[:4, :4].astype(int).tolist()}, is PSD. {advice}")


EXERCISES = {
    "substrings": Exercise(
        parameters="x length",
        cases=[("", 1), ("a", 2), ("ab", 2), ("abc", 2), ("aaa", 2), ("tatata", 3), ("Aa b a", 1)],
        due=strings.substrings,
        essence=in_any_order,
        mistakes={
            "The overlaps are missed. Move the window by one letter, not by its length.": (
                lambda x, length: strings.substrings(x, length)[::length]
            ),
            "The overlaps are missed: this cuts x into chunks. Slide a window along it.": (
                lambda x, length: [x[i : i + length] for i in range(0, len(x), length)]
            ),
            "The last substring is missing. The last window starts at len(x) − length, and range "
            "stops one short.": lambda x, length: strings.substrings(x, length)[:-1],
            "The repeats are lost. List a substring once for each place where it occurs.": (
                lambda x, length: set(strings.substrings(x, length))
            ),
            "The last windows run off the end of x, and come out too short.": (
                lambda x, length: [x[i : i + length] for i in range(len(x))]
            ),
        },
    ),
    "spectrum": Exercise(
        parameters="x z length",
        cases=[
            ("", "ab", 1),
            ("a", "a", 2),
            ("ab", "ab", 2),
            ("aaa", "aa", 2),
            ("aa", "aaa", 2),
            ("Ab", "ab", 2),
            ("abab", "ab", 2),
            ("ab", "abab", 2),
            ("tatata", "ratatat", 3),
            ("AAAAABABAB", "ABABABAB", 5),
        ],
        due=counted("pairs"),
        mistakes={
            "This counts each shared substring once. It is a kernel too, but here each pair of "
            "occurrences counts.": counted("distinct"),
            "This takes the smaller of the two counts. Multiply them.": counted("min"),
            "The overlaps are missed: str.count skips an occurrence that overlaps the last.": (
                lambda x, z, n: sum(x.count(u) * z.count(u) for u in set(strings.substrings(x, n)))
            ),
            "The overlaps in z are missed: str.count skips them.": (
                lambda x, z, n: sum(z.count(u) for u in strings.substrings(x, n))
            ),
            "A repeated substring is counted again at each repeat. Sum the products over the set "
            "of substrings.": lambda x, z, n: sum(
                strings.substrings(x, n).count(u) * strings.substrings(z, n).count(u)
                for u in strings.substrings(x, n)
            ),
            "This counts the places in x only, so it is not symmetric. Count those in z too.": (
                lambda x, z, n: sum(u in z for u in strings.substrings(x, n))
            ),
        },
    ),
    "counterexample": search_exercise(
        verify_counterexample, due="strings whose 0/1 matrix is not PSD"
    ),
}
