"""Where the active-set method starts. Any feasible β will do, so these only save time."""

import numpy as np

from helpers.exact import EPS, NEGLIGIBLE
from helpers.inputs import Array
from helpers.svm.solver.tolerances import ONE_SUM, ROUGH


def balanced(alpha: Array, y: Array) -> Array:
    """β = yα with Σβ = 0, by taking the surplus from the heavier class, smallest α first."""
    alpha, surplus = alpha.copy(), alpha @ y
    heavier = np.flatnonzero((y * surplus > 0) & (alpha > 0))
    heavier = heavier[np.argsort(alpha[heavier])]
    left = np.cumsum(alpha[heavier]) - abs(surplus)
    alpha[heavier] = np.where(left > 0, np.minimum(left, alpha[heavier]), 0 * left)
    return y * alpha


def carried_over(beta: Array, old_X: Array, old_C: float, X: Array, y: Array, C: float) -> Array:
    """An earlier solution, after points were moved, added, removed or relabelled, or C changed."""
    if len(X) != len(beta):  # line up the rows before and after the change
        head = shared = min(len(X), len(beta))
        if X.dtype != object:
            head = int(np.append((X[:shared] == old_X[:shared]).all(axis=1), False).argmin())
        gap, tail = np.zeros(len(X) - shared), beta[len(beta) - shared + head :]
        beta = np.concatenate([beta[:head], gap, tail])
    alpha = np.maximum(y * beta, 0)
    largest = alpha.max()
    if largest > C or largest == old_C < C < np.inf:
        alpha = alpha / largest * C
    return y * alpha if abs(alpha @ y) <= ONE_SUM * EPS * alpha.max() else balanced(alpha, y)


def by_pairs(K: Array, y: Array, C: float) -> Array:
    """A rough solution by sequential minimal optimisation (SMO), which moves two β at a time.

    Its steps are cheap, and sort most points into free and bounded. But it crawls at large C, so
    it gets a fixed number of them.
    """
    n = len(y)
    beta, slopes, diagonal = np.zeros(n), y.copy(), K.diagonal().copy()
    lower, upper = np.where(y > 0, 0, -C), np.where(y > 0, C, 0)
    cannot_rise, cannot_fall = np.where(y > 0, 0, np.inf), np.where(y > 0, np.inf, 0)
    least_curvature = NEGLIGIBLE * diagonal.max()
    for _ in range(3 * n):
        i = (slopes - cannot_rise).argmax()
        gaps = np.maximum(slopes[i] - slopes - cannot_fall, 0)
        curvatures = np.maximum(diagonal[i] + diagonal - 2 * K[i], least_curvature)
        j = (gaps * gaps / curvatures).argmax()  # the partner that raises the dual most
        if gaps[j] < ROUGH:
            break
        room_i, room_j = upper[i] - beta[i], beta[j] - lower[j]
        step = min(gaps[j] / curvatures[j], room_i, room_j)
        beta[i] = upper[i] if step == room_i else beta[i] + step
        beta[j] = lower[j] if step == room_j else beta[j] - step
        slopes -= step * (K[i] - K[j])
        cannot_rise[i], cannot_fall[i] = np.inf if step == room_i else 0, 0
        cannot_fall[j], cannot_rise[j] = np.inf if step == room_j else 0, 0
    return beta
