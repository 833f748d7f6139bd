"""The active-set method of `svm.textbook`, with its linear algebra kept up to date between steps.

With β = yα and w = Σ βᵢ φ(xᵢ), the dual is

    maximise  Σ yᵢβᵢ − ½‖w‖²   subject to   Σ βᵢ = 0   and   0 ≤ yᵢβᵢ ≤ C.

Its slope in βᵢ is yᵢ − ⟨w, φ(xᵢ)⟩, which is also the b that would put point i on its margin.
The method *holds* a few points on the margin, and so they fix b. Any other point has an
*excess* yᵢ − f(xᵢ), and violates the KKT conditions if βᵢ has room to move the way that its excess
points. Each round takes the worst violator and moves its β, keeping the held points on the margin.
Every move raises the dual, so no guess at the held set comes back and the method ends.

The linear algebra is in `geometry`. The numbers may be floats or Decimals.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from helpers.inputs import Array
from helpers.svm.solver.geometry import Geometry
from helpers.svm.solver.tolerances import MANY_STEPS, ONE_STEP


class Event(NamedTuple):
    """A point "joins" the held set, "leaves" it, or goes to a "bound" without joining."""

    kind: str
    point: int | None
    entering: int | None


class Unbounded(Exception):
    """The dual grows for ever along `ray`, a change of β that leaves w as it is.

    `rounding` is how uncertain the scores were when the ray was found.
    """

    def __init__(self, ray: Array, rounding: Any) -> None:
        self.ray, self.rounding = ray, rounding


class ActiveSet:
    """The state of the method, from any feasible β. Iterate over `run()` to solve."""

    def __init__(self, geometry: Geometry, y: Array, C: Any, beta: Array) -> None:
        self.geometry, self.y, self.beta = geometry, y, beta.copy()
        self.lower, self.upper = np.minimum(y * C, 0 * y), np.maximum(y * C, 0 * y)
        self.w = geometry.combine(self.beta)

    def run(self) -> Iterator[Event]:
        """Mend violators until none is left."""
        yield from self.settle()
        while violator := self.worst_violator():
            yield from self.mend(*violator)

    def worst_violator(self) -> tuple[int, Any] | None:
        """The point that breaks the KKT conditions most, with its excess."""
        held, scores = self.geometry.held, self.geometry.scores(self.w)
        excess = (self.y - self.y[held[0]]) - (scores - scores[held[0]])
        has_room = np.where(excess > 0, self.beta < self.upper, self.beta > self.lower)
        violation = np.abs(excess) * has_room
        worst = int(violation.argmax())
        # A held point's excess is 0 in theory, so its size shows how far rounding has drifted.
        tolerance = self.geometry.noise(self.w, self.beta) + 2 * np.abs(excess[held]).max()
        return (worst, excess[worst]) if violation[worst] > tolerance else None

    def mend(self, i: int, excess: Any) -> Iterator[Event]:
        """Move βᵢ until point i reaches the margin or a bound, dropping held points in the way."""
        geometry = self.geometry
        sign, violation = (1, excess) if excess > 0 else (-1, -excess)
        while geometry.held:
            # φ(xᵢ) = Σ weights_j φ(x_j) + normal. Moving w along the normal shifts the scores of
            # all held points alike, and b makes up for that.
            weights, normal, curvature = geometry.project(i)
            moving, direction = [*geometry.held, i], sign * np.append(-weights, 1)
            to_margin = violation / curvature if curvature > 0 else math.inf
            length, blocker = self.advance(moving, direction, to_margin)
            self.w = self.w + sign * length * normal
            violation -= length * curvature
            if blocker is None:
                break
            if blocker == i:
                yield Event("bound", i, i)
                return
            geometry.leave(blocker)
            yield Event("leaves", blocker, i)
        geometry.join(i)
        yield Event("joins", i, i)

    def settle(self) -> Iterator[Event]:
        """Choose the first held set, from the β inside their box, and put it on the margin."""
        geometry = self.geometry
        inside = np.flatnonzero((self.lower < self.beta) & (self.beta < self.upper))
        geometry.hold(inside.tolist())
        while len(geometry.held) > 1:
            change, target = geometry.onto_margin(self.w, self.y)
            length, blocker = self.advance(geometry.held, change, 1)
            self.w = (1 - length) * self.w + length * target
            if blocker is None:
                break
            geometry.leave(blocker)
            yield Event("leaves", blocker, None)
        if not geometry.held:
            can_rise = np.flatnonzero(self.beta < self.upper)
            first = int(can_rise[(self.y - geometry.scores(self.w))[can_rise].argmax()])
            geometry.join(first)
            yield Event("joins", first, first)

    def advance(self, moving: list[int], direction: Array, length: Any) -> tuple[Any, int | None]:
        """Move β by `length`, or less if a point meets a bound. Return how far, and that point."""
        at = np.array(moving)[direction != 0]
        direction, before = direction[direction != 0], self.beta[at]
        bounds = np.where(direction > 0, self.upper[at], self.lower[at])
        room = (bounds - before) / direction
        blocker = None
        if len(room) and room.min() < length:
            length, blocker = room.min(), int(at[room.argmin()])
        if length == math.inf:
            ray = np.zeros_like(self.beta)
            ray[at] = direction
            raise Unbounded(ray, self.geometry.rounding(self.beta))
        # Points that reach their bounds together, up to rounding, all land on them exactly.
        arrived = room <= length * (1 + 2 * ONE_STEP * self.geometry.eps)
        self.beta[at] = np.where(arrived, bounds, before + length * direction)
        return length, blocker

    def tidy_beta(self) -> Array:
        """Put on its bound any β that misses it by rounding alone. Such a β would wrongly fix b."""
        blur = MANY_STEPS * self.geometry.eps * np.abs(self.beta).max()
        for bounds in (self.lower, self.upper):
            self.beta = np.where(np.abs(self.beta - bounds) <= blur, bounds, self.beta)
        return self.beta

    def intercept(self, scores: Array) -> tuple[Any, Any]:
        """The middle of the interval of optimal b, and the KKT violation that remains with it."""
        slopes = self.y - scores
        least, most = slopes[self.beta < self.upper].max(), slopes[self.beta > self.lower].min()
        return (least + most) / 2, max((least - most) / 2, 0)
