"""Estimates of an SVM's risk that hold out examples, and the perceptron of Novikoff's theorem."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from tqdm import tqdm

from helpers import inputs
from helpers.inputs import Array
from helpers.kernels import Kernel, Linear
from helpers.svm.subsets import Subsets

MAX_UPDATES = 100_000
_LINEAR = Linear()


def leave_one_out(X: Any, y: Any, *, C: float = math.inf, kernel: Kernel = _LINEAR) -> Array:
    """For each example, whether the SVM of all the others gets it wrong."""
    subsets = Subsets(X, y, kernel)
    everyone = np.arange(len(subsets.y))
    model = subsets.fit(everyone, C)

    # Without an example whose α is 0, w is the same. So is b, if a free support vector pins it.
    is_pinned = ((model.alpha > 0) & (model.alpha < C)).any()
    missed = np.zeros(len(everyone), dtype=bool)
    for i in _progress(model.support if is_pinned else everyone):
        others = subsets.fit(np.delete(everyone, i), C, start=model)
        missed[i] = others.mistakes([i])[0]
    return missed


def cross_validate(X: Any, y: Any, *, Cs: Any, kernels: Any = _LINEAR, folds: Any = 5) -> Array:
    """errors[k, c, f] is the error rate of kernels[k] and Cs[c] on the test part of fold f."""
    kernels = inputs.choices(kernels, "kernels")
    Cs = [inputs.positive(C, "C", infinite=True) for C in inputs.choices(Cs, "Cs")]
    errors = []
    for kernel in (bar := _progress(kernels)):
        subsets = Subsets(X, y, kernel)
        folds = inputs.folds(folds, subsets.y)
        errors.append(table := np.empty((len(Cs), len(folds))))
        for f, (train, test) in enumerate(folds):
            model = None
            for c in np.argsort(Cs):  # each fit starts from that of the C before
                model = subsets.fit(train, Cs[c], start=model)
                table[c, f] = model.mistakes(test).mean()
                bar.update(0)
    return np.array(errors)


def perceptron(K: Any, y: Any) -> list[int]:
    """The examples that cause an update, in order, as it cycles until a pass is clean."""
    K, y, _ = inputs.dual_problem(K, y, math.inf)
    scores, updates, start = 0 * y, [], 0
    while (wrong := np.flatnonzero(y * scores <= 0)).size:
        i = int(wrong[np.searchsorted(wrong, start) % len(wrong)])  # the next in the cycle
        scores, start = scores + y[i] * K[i], i + 1
        updates.append(i)
        if len(updates) > MAX_UPDATES:
            raise ValueError(
                f"The perceptron is still wrong after {MAX_UPDATES:,} updates. With no offset, "
                "these classes have a tiny margin, or none."
            )
    return updates


def _progress(work: Iterable[Any]) -> Any:
    """A bar that appears if the work is still going after three seconds."""
    return tqdm(work, delay=3, leave=False)
