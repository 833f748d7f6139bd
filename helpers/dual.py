"""Run the active-set method, and check its answer."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from helpers import kernels
from helpers.active_set import ActiveSet, Event, Unbounded
from helpers.geometry import Coordinates, InnerProducts, Stored
from helpers.inputs import Array


class NotSeparableError(ValueError):
    """No boundary separates the classes. `weights` give a point of both convex hulls."""

    def __init__(self, weights: Array) -> None:
        super().__init__("The classes are not separable: their convex hulls meet. Use a finite C.")
        self.weights = weights


class Snapshot(NamedTuple):
    event: Event
    free: list[int]
    beta: Array
    w: Array
    b: float


@dataclass
class Problem:
    kernel: kernels.Kernel
    X: Array
    y: Array
    C: float
    trace: list[Snapshot] | None = None


class Solution(NamedTuple):
    beta: Array
    w: Array | None
    b: float
    norm_squared: float
    slack: Array
    residual: float
    f: Callable[[Array], Array]


def solve(problem: Problem, hint: Array | None) -> Solution:
    kernel, X, y = problem.kernel, problem.X, problem.y
    linear = kernel == kernels.Linear()
    geometry: Any
    if linear:
        centre = X.mean(axis=0)
        geometry = Coordinates(X - centre, np.linalg.norm(X - centre, axis=1))
    else:
        K = kernel(X)
        geometry = InnerProducts(Stored(K), np.sqrt(K.diagonal()))
    state = ActiveSet(geometry, y, problem.C, np.zeros(len(y)) if hint is None else hint)
    try:
        for event in islice(state.run(), 1000 + 100 * len(y)):
            if problem.trace is not None:
                w, anchor = state.w[np.argsort(geometry.order)], [*geometry.free, event.point][0]
                b = float(y[anchor] - X[anchor] @ w)
                problem.trace.append(Snapshot(event, geometry.free, state.beta.copy(), w, b))
    except Unbounded as error:
        raise NotSeparableError(2 * np.abs(error.ray) / np.abs(error.ray).sum()) from None
    beta = state.beta
    scores = geometry.scores(geometry.combine(beta))
    flat = np.ptp(scores) <= 8 * geometry.rounding(beta)
    scores = scores * (not flat)
    b, residual = state.intercept(scores)
    if residual + geometry.rounding(beta) > 1e-5:
        raise ValueError("The margin is too small for float64. Rescale X, or lower C.")
    slack = 1 - y * (scores + b)
    slack[(np.abs(beta) < problem.C) | (slack < 1e-9)] = 0
    if linear:
        w = beta @ (X - centre) * (not flat) + 0.0
        return Solution(
            beta,
            w,
            float(b - centre @ w),
            float(w @ w),
            slack,
            residual,
            lambda Z: (Z - centre) @ w + b,
        )
    at = np.flatnonzero(beta)
    return Solution(
        beta,
        None,
        float(b),
        float(beta @ scores),
        slack,
        residual,
        lambda Z: kernel.matrix(Z, X[at]) @ beta[at] + b,
    )


def on_margin(X: Array, y: Array, chosen: list[int]) -> tuple[Array, Array, float, Array]:
    """β, w, b and every y f(x), when exactly the chosen points are free."""
    centre = X[chosen[0]]
    geometry = Coordinates(X - centre, np.zeros(len(X)))
    geometry.hold(chosen)
    if len(geometry.free) < len(chosen):
        raise ValueError(
            "The guessed points are affinely dependent, so the system has no single solution. "
            f"Choose at most {X.shape[1] + 1}, with no two the same and no three on a line."
        )
    beta = np.zeros(len(X))
    beta[geometry.free], w = geometry.onto_margin(np.zeros(X.shape[1]), y)
    margins = y * (geometry.scores(w) + y[chosen[0]])
    w = w[np.argsort(geometry.order)] + 0.0
    return beta, w, float(y[chosen[0]] - centre @ w), margins
