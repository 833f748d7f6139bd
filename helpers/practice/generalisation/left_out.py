"""Leave-one-out for the hard margin, against the number of support vectors."""

from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from helpers import plots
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
from helpers.practice.kit.tex import factor, number, vector


class Refit(NamedTuple):
    """The SVM without one point: its two support vectors, its line, and its score at that point."""

    left_out: int
    plus: int
    less: int
    w: list[Fraction]
    b: Fraction
    score: Fraction


def leave_one_out(shape: Dice, dice: Dice) -> Draft:
    count, supports = shape.choice([(5, 2), (6, 2), (5, 3)])
    errs = dice.choice([True, True, False])
    for svm in machines.hard_margins(dice, count, supports):
        refits = [refit for i in svm.supports if (refit := _refit(svm, i))]
        errors = sum(svm.y[r.left_out] * r.score < 0 for r in refits)
        if len(refits) == supports and bool(errors) == errs:
            break

    X, y, w, b, S = svm.X, svm.y, svm.w, svm.b, svm.supports
    first, scores = refits[0], [r.score for r in refits]
    line = [*first.w, first.b]

    def draw(ax: Axes) -> None:
        plots.line(ax, [*map(float, w)], float(b), margins=False)
        plots.circle(ax, [X[i] for i in S], gap=3)
        for r in refits:
            look: Any = {"margins": False, "shade": False, "color": plots.ACCENT}
            plots.line(ax, [*map(float, r.w)], float(r.b), **look)

    questions = [
        Question(
            "supports",
            "the support vectors",
            "For each point, say whether it is a support vector.",
            ["yes" if a else "no" for a in svm.alpha],
            working="The support vectors are the points with $y_i f(x_i) = 1$.\n\n"
            + grid.table(X, y, [SIGNED, *signed_scores(w, b, X, y)]),
            advice="Work out y f(x) for each point. On the margin it is exactly 1.",
            entries=point_names(count),
            options={"yes": "yes", "no": "no"},
            slips=[
                Slip(
                    "labels",
                    ["yes" if dot(w, x) + b == 1 else "no" for x in X],
                    "That is what you get if you look for f(x) = 1 alone. A negative support "
                    "vector has f(x) = −1.",
                )
            ],
        ),
        Question(
            "refit",
            "new (w₁, w₂, b)",
            "Leave out the support vector with the lowest number. Find $(w_1, w_2, b)$ for the SVM "
            "of the other points.",
            line,
            working="When there are just two support vectors, they are the nearest pair of "
            r"opposite labels. Call the positive one $p$ and the negative one $q$. Then $w = 2 "
            r"(p - q) / \lVert p - q \rVert^2$, and $b = 1 - w^\top p$. " + _refit_tex(X, first),
            advice="Find the nearest pair of opposite labels that is left. The score is +1 at one "
            "and −1 at the other, and w points along the pair.",
            points=3,
            entries=machines.LINE_ENTRIES,
            slips=[
                Slip("same", [*w, b], "That is the old line. Without a support vector, it moves."),
                Slip(
                    "half",
                    times(Fraction(1, 2), line),
                    "That is what you get if f rises by 1 across the band. It goes from −1 to +1.",
                ),
                Slip("sign", times(-1, line), "That is what you get if you swap the two labels."),
            ],
        ),
        Question(
            "scores",
            "left-out scores",
            "For each support vector $x_i$, in order, find its score under the SVM that was "
            "trained without it.",
            scores,
            working="\n\n".join(
                ("" if r is first else f"{_refit_tex(X, r)}\n\n")
                + f"The SVM without point {r.left_out + 1} gives that point the score\n\n"
                f"$${dot_tex(r.w, X[r.left_out])} + {factor(r.b)} = {number(r.score)}.$$"
                for r in refits
            ),
            advice="Put the last point back, leave out the next, and solve again. Then work out "
            "wᵀx + b at the point that is left out.",
            points=2 * supports - 1,
            entries=[f"point {i + 1}" for i in S],
            slips=[
                Slip(
                    "trained",
                    [y[i] for i in S],
                    "That is what you get from the SVM that was trained on all the points.",
                ),
                Slip(
                    "signed",
                    [y[r.left_out] * r.score for r in refits],
                    "That is y f(x). Give the score f(x) itself.",
                ),
            ],
        ),
        Question(
            "rates",
            "error and bound",
            "Give the leave-one-out error $L/n$, and then the bound on it that the number of "
            "support vectors gives.",
            [Fraction(errors, count), Fraction(supports, count)],
            working="Leaving out any other point does not move the line, so that point is still "
            f"classified rightly. The support vectors have the labels ${vector(y[i] for i in S)}$, "
            f"and the left-out scores ${vector(scores)}$. Counting the signs that differ gives "
            f"$L = {errors}$. So $L/n = {number(Fraction(errors, count))}$, and the bound is the "
            f"share of support vectors, ${number(Fraction(supports, count))}$. In the "
            "picture the SVM of all the points is black, and those that leave one out are green.",
            advice="A mistake is a left-out score of the wrong sign, and only a support vector can "
            "make one. Divide both counts by the number of points.",
            points=2,
            entries=["the error", "the bound"],
            slips=[
                Slip("counts", [errors, supports], "That is what you get before dividing by n."),
                Slip(
                    "fewer",
                    [Fraction(errors, count - 1), Fraction(supports, count - 1)],
                    "That is what you get if you divide by n − 1. All n points take a turn.",
                ),
                Slip(
                    "band",
                    [Fraction(supports, count)] * 2,
                    "That is what you get if every support vector counts as a mistake. Only a "
                    "score of the wrong sign does.",
                ),
            ],
        ),
    ]
    return Draft(
        data={"X": X, "y": y, "w": w, "b": b},
        given=rf"The hard-margin SVM of these $n = {count}$ points has the score $f(x) = w^\top x "
        rf"+ b$, with $w = {vector(w)}$ and $b = {number(b)}$. Here every point with "
        "$y_i f(x_i) = 1$ is a support vector. The leave-one-out count $L$ is the number of points "
        "that are misclassified by the SVM of the other $n - 1$. You may take it that leaving out "
        f"a support vector gives an SVM with just two support vectors.\n\n{grid.table(X, y)}",
        questions=questions,
        hint="Which points can be left out without moving the line? For each of the others, cover "
        "it on the picture, and look for the nearest pair of opposite labels. The new line runs "
        "midway between them.",
        picture=grid.picture(X, y),
        solved_picture=grid.picture(
            X, y, draw, "The SVM in black, and the left-out SVMs in green."
        ),
    )


def _refit(svm: Machine, left_out: int) -> Refit | None:
    """None, unless the nearest pair alone fixes a line in small numbers that misses the point."""
    X, y = svm.X, svm.y
    kept = [i for i in range(len(y)) if i != left_out]
    bridges = {(p, q): minus(X[p], X[q]) for p, q in product(kept, kept) if y[p] > y[q]}
    length, plus, less = min((dot(bridge, bridge), *pair) for pair, bridge in bridges.items())
    bridge = bridges[plus, less]
    scaled = [length + 2 * dot(bridge, minus(x, X[plus])) for x in X]  # length · f(x)
    clear = all(y[i] * scaled[i] > length for i in kept if i not in (plus, less))
    if not (clear and length <= 26 and scaled[left_out]):
        return None
    w = times(Fraction(2, length), bridge)
    return Refit(left_out, plus, less, w, 1 - dot(w, X[plus]), Fraction(scaled[left_out], length))


def _refit_tex(X: grid.Points, refit: Refit) -> str:
    bridge = minus(X[refit.plus], X[refit.less])
    return (
        f"Without point {refit.left_out + 1}, the pair is $p = x_{refit.plus + 1}$ and "
        f"$q = x_{refit.less + 1}$, so\n\n$$w = \\frac{{2}}{{{dot(bridge, bridge)}}} "
        rf"{vector(bridge)} = {vector(refit.w)}, \qquad b = {number(refit.b)}.$$"
    )
