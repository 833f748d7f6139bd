"""Support vector machines: minimise ½‖w‖² + C Σ ξᵢ subject to yᵢ f(xᵢ) ≥ 1 − ξᵢ and ξᵢ ≥ 0.

Here f(x) = ⟨w, φ(x)⟩ + b, and C = inf is the hard margin. The method is in `helpers.active_set`.
"""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from helpers import inputs, kernels
from helpers.inputs import Array
from helpers.svm.solver import certified, starts
from helpers.svm.solver.active_set import ActiveSet, Event
from helpers.svm.solver.certified import NotSeparableError
from helpers.svm.solver.geometry import Coordinates
from helpers.svm.solver.scores import Hyperplane

__all__ = ["Guess", "Model", "NotSeparableError", "Step", "fit", "solve_support", "steps"]

MAX_STEP_POINTS = 1_000
_LINEAR = kernels.Linear()


@dataclass(frozen=True, eq=False)
class Model:
    """A fitted SVM, f(x) = Σ αᵢ yᵢ k(xᵢ, x) + b.

    `margin` is 1/‖w‖, `support` lists the points with α > 0, and `slack` holds each ξᵢ.
    `kkt_residual` is the most by which any yᵢ f(xᵢ) misses what the KKT conditions ask of it.
    """

    kernel: kernels.Kernel
    C: float
    alpha: Array
    b: float
    margin: float
    support: Array
    slack: Array
    primal_value: float
    dual_value: float
    kkt_residual: float
    _X: Array = field(repr=False)
    _labels: inputs.Labels = field(repr=False)
    _solution: certified.Solution = field(repr=False)

    def __repr__(self) -> str:
        return f"Model(kernel={self.kernel!r}, C={self.C:g}, margin={self.margin:.4g})"

    @property
    def w(self) -> Array:
        """The normal to the boundary, Σ αᵢ yᵢ xᵢ, for the linear kernel."""
        if not isinstance(self._solution.f, Hyperplane):
            raise NoWeightsError(
                f"w is given for the linear kernel only. For {self.kernel!r} it lies in feature "
                "space, as Σ αᵢ yᵢ φ(xᵢ). Use alpha, margin or decision_function."
            )
        return inputs.frozen(self._solution.f.w)

    def decision_function(self, X: Any) -> Array:
        """f(x) for each x in X."""
        return self.kernel.finite(self._solution.f, self.kernel.read_like(X, self._X))

    def predict(self, X: Any) -> Array:
        """The label of each x in X: the larger class where f(x) > 0, and else the smaller."""
        return self._labels.from_scores(self.decision_function(X))


class NoWeightsError(AttributeError, ValueError):
    """`w` was asked of a kernel that is not linear. As an AttributeError, it suits `hasattr`."""


def fit(
    X: Any,
    y: Any,
    *,
    C: float = math.inf,
    kernel: kernels.Kernel = _LINEAR,
    start: Model | None = None,
) -> Model:
    """The SVM of points X with labels y. An earlier model as `start` only saves time.

    Raises NotSeparableError if C = inf and no boundary separates the classes, and a plain
    ValueError if no reliable answer is found.
    """
    X, labels, C = _read(X, y, C, kernels.checked(kernel))
    if not isinstance(start, Model | None):
        raise ValueError(f"start must be a model from svm.fit, or None, not {start!r:.40}.")
    hint = None
    if start and type(start.kernel) is type(kernel) and start._X.shape[1:] == X.shape[1:]:
        hint = starts.carried_over(start._solution.beta, start._X, start.C, X, labels.signs, C)
    solution = certified.solve(certified.Problem(kernel, X, labels.signs, C), hint)

    alpha, norm_squared = np.abs(solution.beta), solution.norm_squared
    penalty = C * float(solution.slack.sum()) if math.isfinite(C) else 0
    return Model(
        kernel=kernel,
        C=C,
        alpha=inputs.frozen(alpha),
        b=float(solution.f.b),
        margin=1 / math.sqrt(norm_squared) if norm_squared else math.inf,
        support=inputs.frozen(np.flatnonzero(alpha)),
        slack=inputs.frozen(solution.slack),
        primal_value=norm_squared / 2 + penalty,
        dual_value=float(alpha.sum()) - norm_squared / 2,
        kkt_residual=solution.residual,
        _X=X,
        _labels=labels,
        _solution=solution,
    )


@dataclass(frozen=True, eq=False)
class Step:
    """The solver's state just after an event, which concerns the point `index`.

    `event` is "start", "joins" (the point is now held on the margin), "leaves" (its α met a bound,
    so it is held no longer) or "bound" (its α went to 0 or C without its joining).
    `free` lists the points held, and `entering` is the violator that the solver is working on.
    """

    event: str
    index: int | None
    entering: int | None
    free: Array
    alpha: Array
    w: Array
    b: float
    dual_value: float

    def __repr__(self) -> str:
        what = "start" if self.index is None else f"{self.event}: point {self.index}"
        return f"Step({what}, free={self.free.tolist()}, dual_value={self.dual_value:.4g})"


def steps(X: Any, y: Any, *, C: float = math.inf) -> tuple[Step, ...]:
    """What `fit` does for the linear kernel, step by step. The last step holds its answer."""
    X, labels, C = _read(X, y, C, _LINEAR)
    if len(X) > MAX_STEP_POINTS:
        raise ValueError(
            f"steps records α at every step, so it takes at most {MAX_STEP_POINTS:,} points, "
            f"not {len(X):,}. Use fit, or fewer points."
        )
    found: list[Step] = []

    def record(event: Event, free: Any, alpha: Array, w: Array, b: float) -> None:
        free, alpha, w = map(inputs.frozen, (np.array(sorted(free), dtype=int), alpha, w))
        found.append(Step(*event, free, alpha, w, b, float(alpha.sum() - w @ w / 2)))

    def watch(event: Event, state: ActiveSet) -> None:
        assert isinstance(state.geometry, Coordinates)
        free, w = state.geometry.free, state.geometry.in_given_order(state.w)
        anchor = free[0] if free else event.point
        record(event, free, np.abs(state.beta), w, float(labels.signs[anchor] - X[anchor] @ w))

    record(Event("start", None, None), [], np.zeros(len(X)), np.zeros(X.shape[1]), 0.0)
    solution = certified.solve(certified.Problem(_LINEAR, X, labels.signs, C, watch), None)
    assert isinstance(solution.f, Hyperplane)
    last = found.pop()
    event = Event(last.event, last.index, last.entering)
    record(event, last.free, np.abs(solution.beta), solution.f.w, solution.f.b)
    return tuple(found)


@dataclass(frozen=True, eq=False)
class Guess:
    """What follows from a guess at the support set. It is right if both lists are empty.

    `negative` lists the points with α < 0, and `violated` those with y f(x) < 1.
    """

    alpha: Array
    w: Array
    b: float
    negative: Array
    violated: Array

    def __repr__(self) -> str:
        return f"Guess(negative={self.negative.tolist()}, violated={self.violated.tolist()})"


def solve_support(X: Any, y: Any, support: Any) -> Guess:
    """Solve yᵢ f(xᵢ) = 1 on `support`, with Σ αᵢ yᵢ = 0 and α = 0 elsewhere (linear kernel)."""
    X, labels, _ = _read(X, y, math.inf, _LINEAR)
    y, chosen = labels.signs, _indices(support, len(X))
    if not chosen:
        raise ValueError("The guess is empty. Choose at least one point of each class.")
    if len(set(y[chosen])) == 1:
        raise ValueError("The guess holds one class only. Choose at least one point of each class.")
    beta, w, b, margins = certified.on_margin(X, y, chosen)
    alpha = y * beta + 0.0
    return Guess(
        alpha=inputs.frozen(alpha),
        w=inputs.frozen(w),
        b=b,
        negative=inputs.frozen(np.flatnonzero(alpha < 0)),
        violated=inputs.frozen(np.flatnonzero(margins < 1 - 1e-9)),
    )


def _read(X: Any, y: Any, C: Any, kernel: kernels.Kernel) -> tuple[Array, inputs.Labels, float]:
    X = kernel.read(X, flat_is_column=True)
    return X, inputs.labels(y, len(X)), inputs.positive(C, "C", infinite=True)


def _indices(support: Any, n: int) -> list[int]:
    listed: list[Any] = list(support) if np.iterable(support) else [None]
    if not all(np.issubdtype(type(i), np.integer) and 0 <= i < n for i in listed):
        raise ValueError(f"support must list indices from 0 to {n - 1}, not {support!r:.60}.")
    return sorted({int(i) for i in listed})
