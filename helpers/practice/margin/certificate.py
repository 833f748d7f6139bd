"""The KKT conditions as a test of an α that may or may not solve the dual."""

from fractions import Fraction

from helpers.practice.kit import grid, machines
from helpers.practice.kit.dice import Dice
from helpers.practice.kit.machines import dot, signed_scores, sum_tex, times, weighted_sum
from helpers.practice.kit.problem import Draft
from helpers.practice.kit.question import Question, Slip
from helpers.practice.kit.tex import number, vector
from helpers.practice.margin.hard import HARD_MARGIN, offset_slips, offset_tex


def kkt(shape: Dice, dice: Dice) -> Draft:
    X, y, alpha = _proposal(dice, shape.integer(5, 6))
    first = next(i for i, a in enumerate(alpha) if a)
    w = weighted_sum(alpha, y, X)
    b = y[first] - dot(w, X[first])
    questions = [
        Question(
            "w",
            "w",
            "Find the $w = (w_1, w_2)$ that stationarity gives for this $\\alpha$.",
            w,
            working=r"Stationarity says that $w = \sum_i \alpha_i y_i x_i$. Only the points with "
            f"$\\alpha_i > 0$ count:\n\n$$w = {sum_tex(alpha, y, X)} = {vector(w)}.$$",
            advice="Add up αᵢyᵢxᵢ, one coordinate at a time.",
            points=2,
            entries=["w₁", "w₂"],
            slips=[
                Slip(
                    "labels",
                    weighted_sum(alpha, [1] * len(y), X),
                    "That is what you get if you leave the labels out of Σ αᵢyᵢxᵢ.",
                ),
                Slip("sign", times(-1, w), "That is what you get if you swap the two labels."),
            ],
        ),
        Question(
            "b",
            "b",
            f"Find the $b$ that puts point {first + 1} on the margin, where $y f(x) = 1$.",
            b,
            working=f"The score of point {first + 1} must be its label. Hence\n\n"
            + offset_tex(w, X[first], y[first]),
            advice="A point on the margin has wᵀx + b = y. Solve that for b.",
            slips=offset_slips(b, y[first]),
        ),
        machines.signed_scores_question(w, b, X, y),
        _verdict(alpha, signed_scores(w, b, X, y)),
    ]
    return Draft(
        data={"X": X, "y": y, "alpha": alpha},
        given=f"{HARD_MARGIN} The multipliers below have $\\sum_i \\alpha_i y_i = 0$. Test whether "
        "they solve the dual.\n\n" + grid.table(X, y, [r"$\alpha_i$", *alpha]),
        questions=questions,
        hint=r"The gradient of the Lagrangian in $w$ vanishes when $w = \sum_i \alpha_i y_i x_i$. "
        r"Then ask two things of each point: is its constraint met, and if it has room to spare, "
        r"is its price $\alpha_i$ zero?",
        picture=grid.picture(X, y),
        solved_picture=machines.solved(X, y, w, b, [i for i, a in enumerate(alpha) if a]),
    )


def _proposal(dice: Dice, count: int) -> tuple[list[list[int]], list[int], list[Fraction]]:
    """A solution, or one at the wrong scale, or one that has overlooked a point in its band."""
    scale, overlooks = dice.choice([(1, 0), (1, 0), (1, 1), (2, 0), (Fraction(1, 2), 0)])
    for svm in machines.hard_margins(dice, count, 3):
        X, w, alpha = svm.X.copy(), svm.w, times(scale, svm.alpha)
        spare = dice.choice(i for i in range(count) if not alpha[i])
        inside = [z for z in machines.PAPER if 0 < svm.y[spare] * (dot(w, z) + svm.b) < 1]
        if all(w) and inside and max(a.denominator for a in alpha) <= 25:
            X[spare] = list(dice.choice(inside)) if overlooks else X[spare]
            break
    return X, svm.y, alpha


def _verdict(alpha: list[Fraction], values: list[Fraction]) -> Question:
    short = [i for i, value in enumerate(values) if value < 1]
    priced = [i for i, value in enumerate(values) if alpha[i] and value != 1]
    feasible, slack = ("no" if faults else "yes" for faults in (short, priced))
    optimal = "no" if short or priced else "yes"
    steps = [
        f"Feasibility fails: point {short[0] + 1} has $y f(x) = {number(values[short[0]])} < 1$."
        if short
        else r"Feasibility holds: every $y_i f(x_i)$ is at least 1, and no $\alpha_i$ is negative.",
        f"Complementary slackness fails: point {priced[0] + 1} has $\\alpha_{priced[0] + 1} > 0$, "
        f"but $y f(x) = {number(values[priced[0]])}$."
        if priced
        else r"Complementary slackness holds: each point with $\alpha_i > 0$ has $y_i f(x_i) = 1$.",
        r"A solution of the dual meets all the KKT conditions, and they left no choice of $w$ or "
        r"$b$. So this $\alpha$ is not a solution."
        if short or priced
        else r"All the KKT conditions hold, so this $\alpha$ solves the dual.",
    ]
    return Question(
        "verdict",
        "the three verdicts",
        r"Answer yes or no three times. Is $(w, b)$ feasible? Does complementary slackness hold? "
        r"Does $\alpha$ solve the dual?",
        [feasible, slack, optimal],
        working=" ".join(steps),
        advice="Feasibility asks that every y f(x) ≥ 1. Complementary slackness asks that "
        "α (y f(x) − 1) = 0 at every point. A solution needs both.",
        points=3,
        entries=["feasibility", "complementary slackness", "the last verdict"],
        options={"yes": "yes", "no": "no"},
        slips=[
            Slip(
                "separates",
                ["yes" if min(values) > 0 else "no", slack, optimal],
                "That is what you get if you ask only for y f(x) > 0. The constraint asks for 1.",
            ),
            Slip(
                "either",
                [feasible, slack, "no" if short and priced else "yes"],
                "That is what you get if one condition is enough. A solution meets them all.",
            ),
        ],
    )
