"""The hard margin by hand: guess the support vectors, and then prove the guess."""

from fractions import Fraction
from math import gcd

from helpers.practice.kit import grid, machines
from helpers.practice.kit.dice import Dice
from helpers.practice.kit.machines import (
    SIGNED,
    Machine,
    dot,
    dot_tex,
    minus,
    point_names,
    signed_scores,
    times,
)
from helpers.practice.kit.problem import Draft
from helpers.practice.kit.question import Question, Slip
from helpers.practice.kit.tex import combination, number, vector

HARD_MARGIN = (
    r"The hard-margin SVM has the score $f(x) = w^\top x + b$. It minimises "
    r"$\frac12 \lVert w \rVert^2$ subject to $y_i f(x_i) \ge 1$ for every $i$, and constraint $i$ "
    r"has the multiplier $\alpha_i \ge 0$."
)


def hard_margin(shape: Dice, dice: Dice) -> Draft:
    count, supports = shape.integer(5, 7), shape.choice([2, 3, 3, 3])
    svm = next(svm for svm in machines.hard_margins(dice, count, supports) if all(svm.w))
    X, y, w, b, alpha = svm.X, svm.y, svm.w, svm.b, svm.alpha
    r, *others = sorted(svm.supports, key=lambda i: sum(y[j] == y[i] for j in svm.supports))
    find_w, find_alpha = (_from_a_pair if supports == 2 else _from_an_edge)(svm, r, *others)
    questions = [
        Question(
            "w",
            "w",
            "Find the support vectors on the picture, and then $w = (w_1, w_2)$.",
            w,
            working=find_w,
            advice="Where do the convex hulls of the two classes come nearest? Those points must "
            "have y f(x) = 1, and all the others more.",
            points=3,
            entries=["w₁", "w₂"],
            slips=[
                Slip("sign", times(-1, w), "That is what you get if w points to the negatives."),
                Slip(
                    "half",
                    times(Fraction(1, 2), w),
                    "That is what you get if f rises by 1 across the band. It goes from −1 to +1.",
                ),
            ],
        ),
        Question(
            "b",
            "b",
            "Find $b$, and check that every constraint holds.",
            b,
            working=f"Point {r + 1} is on the margin, so its score is its label. Hence\n\n"
            + offset_tex(w, X[r], y[r])
            + "\n\nNo point has $y_i f(x_i) < 1$, so every constraint holds.\n\n"
            + grid.table(X, y, [SIGNED, *signed_scores(w, b, X, y)]),
            advice="A support vector has wᵀx + b = y. Solve that for b.",
            points=2,
            slips=offset_slips(b, y[r]),
        ),
        Question(
            "alpha",
            "α",
            rf"Find $\alpha = (\alpha_1, \dots, \alpha_{count})$, with one entry for each point.",
            alpha,
            working=rf"A point off the margin has $\alpha_i = 0$. {find_alpha}"
            f"\n\n$$\\alpha = {vector(alpha)}.$$\n\n"
            "None is negative, so all the KKT conditions hold, and the guess was right.",
            advice="Points off the margin have α = 0. The others solve w = Σ αᵢyᵢxᵢ and "
            "Σ αᵢyᵢ = 0.",
            points=3,
            entries=point_names(count),
            slips=[
                Slip(
                    "signed",
                    [a * sign for a, sign in zip(alpha, y, strict=True)],
                    "That is what you get if you give αᵢyᵢ. A multiplier is never negative.",
                ),
                Slip(
                    "doubled",
                    times(2, alpha),
                    "That is what you get if you minimise ‖w‖², without the ½.",
                ),
            ],
        ),
    ]
    return Draft(
        data={"X": X, "y": y},
        given=f"{HARD_MARGIN} Solve it for these points.\n\n{grid.table(X, y)}",
        questions=questions,
        hint="Sketch the convex hull of each class, and look for the shortest bridge between "
        "them. Guess that the points at its ends, or the edge that it meets, lie on the margin. "
        "The KKT conditions will tell you whether the guess was right.",
        picture=grid.picture(X, y),
        solved_picture=machines.solved(X, y, w, b, svm.supports),
    )


def _from_a_pair(svm: Machine, r: int, p: int) -> tuple[str, str]:
    """How to find w, and then α, from two support vectors."""
    plus, less = (r, p) if svm.y[r] > 0 else (p, r)
    bridge = minus(svm.X[plus], svm.X[less])
    find_w = (
        f"The convex hulls of the classes come nearest at points {r + 1} and {p + 1}, so we guess "
        f"that these are the support vectors. Then $w = s\\,(x_{plus + 1} - x_{less + 1}) = "
        f"s {vector(bridge)}$ for some $s$. {_scale(svm, bridge, plus, less)}"
    )
    find_alpha = (
        rf"As $\sum_i \alpha_i y_i = 0$, we have $\alpha_{r + 1} = \alpha_{p + 1}$. So "
        rf"$w = \sum_i \alpha_i y_i x_i = \alpha_{r + 1} (x_{plus + 1} - x_{less + 1})$, and both "
        "multipliers equal the $s$ of step 1:"
    )
    return find_w, find_alpha


def _from_an_edge(svm: Machine, r: int, p: int, q: int) -> tuple[str, str]:
    """How to find w, and then α, when the edge from p to q faces the point r."""
    X, y, w = svm.X, svm.y, svm.w
    edge = minus(X[q], X[p])
    normal = times(Fraction(1, gcd(*edge)), [edge[1], -edge[0]])
    normal = times(1 if dot(normal, w) > 0 else -1, normal)
    plus, less = (r, p) if y[r] > 0 else (p, r)
    find_w = (
        f"The convex hulls of the classes come nearest between point {r + 1} and the edge from "
        f"point {p + 1} to point {q + 1}, so we guess that these three are the support vectors. "
        f"The score is constant along that edge, so $w$ is perpendicular to $x_{q + 1} - "
        f"x_{p + 1} = {vector(edge)}$. Thus $w = s {vector(normal)}$ for some $s$. "
        + _scale(svm, normal, plus, less)
    )
    first, second = (rf"\alpha_{i + 1}" for i in (p, q))
    one, other = (times(y[p], minus(X[i], X[r])) for i in (p, q))
    equations = r", \qquad ".join(
        f"{combination([(one[j], first), (other[j], second)])} = {number(w[j])}" for j in (0, 1)
    )
    find_alpha = (
        rf"As $\sum_i \alpha_i y_i = 0$, we have $\alpha_{r + 1} = {first} + {second}$. Put that "
        rf"into $\sum_i \alpha_i y_i x_i = w$, and read off the two coordinates:"
        f"\n\n$${equations}.$$\n\n"
        f"These give ${first} = {number(svm.alpha[p])}$ and ${second} = {number(svm.alpha[q])}$, so"
    )
    return find_w, find_alpha


def _scale(svm: Machine, direction: machines.Vector, plus: int, less: int) -> str:
    bridge = minus(svm.X[plus], svm.X[less])
    rise = dot(direction, bridge)
    return (
        f"From point {less + 1} to point {plus + 1} the score rises from $-1$ to $+1$, so\n\n"
        rf"$$2 = w^\top (x_{plus + 1} - x_{less + 1}) = s \left({dot_tex(direction, bridge)}\right)"
        f" = {number(rise)} s.$$\n\n"
        f"Hence $s = {number(Fraction(2, rise))}$ and $w = {vector(svm.w)}$."
    )


def offset_tex(w: machines.Vector, x: machines.Vector, sign: int) -> str:
    b = sign - dot(w, x)
    return rf"$$b = y - w^\top x = {sign} - \left({dot_tex(w, x)}\right) = {number(b)}.$$"


def offset_slips(b: Fraction, sign: int) -> list[Slip]:
    return [
        Slip("sign", -b, "That is what you get if you subtract b in the score. Here it is added."),
        Slip(
            "label",
            b - 2 * sign,
            "That is what you get if you give a support vector the score of the other class.",
        ),
        Slip(
            "boundary",
            b - sign,
            "That is what you get if you give a support vector the score 0, and not its label.",
        ),
    ]
