"""Practice problems for lesson 5."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise, product
from math import lcm
from typing import NamedTuple

from matplotlib.axes import Axes

from helpers import plots
from helpers.practice.kit import tex
from helpers.practice.kit.dice import Dice
from helpers.practice.kit.problem import Draft, Kind, Picture
from helpers.practice.kit.question import Question, Slip

SIDE = 6  # of the grid that the points lie on
ROUNDS = 3
NAMES = "ABCDEFGHIJKL"


class Stump(NamedTuple):
    """It says `sign` where the coordinate is below the threshold, and everywhere without one."""

    sign: int
    coordinate: int = 0
    threshold: Fraction | None = None

    def __call__(self, x: Sequence[int]) -> int:
        is_below = self.threshold is None or x[self.coordinate] < self.threshold
        return self.sign if is_below else -self.sign

    def __str__(self) -> str:
        if self.threshold is None:
            return f"“always ${self.sign:+}$”"
        cut = f"x_{self.coordinate + 1} < {float(self.threshold):g}"
        return f"“${self.sign:+}$ if ${cut}$, else ${-self.sign:+}$”"


class Round(NamedTuple):
    weights: list[Fraction]
    stump: Stump
    missed: tuple[int, ...]
    epsilon: Fraction
    is_tied: bool


def _stumps(X: list[list[int]], y: list[int]) -> dict[tuple[int, ...], Stump]:
    """The stumps that differ on the data, by the points that they miss."""
    stumps = [Stump(1), Stump(-1)] + [
        Stump(sign, j, Fraction(low + high, 2))
        for j, sign in product([0, 1], [1, -1])
        for low, high in pairwise(sorted({x[j] for x in X}))
    ]
    return {tuple(i for i, x in enumerate(X) if h(x) != y[i]): h for h in stumps}


def _reweigh(weights: list[Fraction], missed: Sequence[int], gain: Fraction) -> list[Fraction]:
    """The mistakes grow by the factor `gain` against the rest. AdaBoost's is (1 − ε)/ε."""
    grown = [w * gain if i in missed else w for i, w in enumerate(weights)]
    total = sum(grown)
    return [w / total for w in grown]


def _over_one_denominator(weights: list[Fraction]) -> tuple[list[int], int]:
    denominator = lcm(*(w.denominator for w in weights))
    return [int(w * denominator) for w in weights], denominator


def _boost(stumps: dict[tuple[int, ...], Stump], n: int, power: int = 1) -> Iterator[Round]:
    """The rounds, with each α multiplied by `power`."""
    weights = [Fraction(1, n)] * n
    for _ in range(ROUNDS):
        parts, whole = _over_one_denominator(weights)
        errors = sorted((sum(parts[i] for i in missed), missed) for missed in stumps)
        (least, missed), (second, _) = errors[:2]
        epsilon = Fraction(least, whole)
        yield Round(weights, stumps[missed], missed, epsilon, least == second)
        weights = _reweigh(weights, missed, (1 / epsilon - 1) ** power)


def _draw(X: list[list[int]], y: list[int], rounds: list[Round], ax: Axes) -> None:
    ticks, limits = range(1, SIDE + 1), (0.4, SIDE + 0.7)
    ax.set(xticks=ticks, yticks=ticks, xlim=limits, ylim=limits, aspect=1)
    ax.set(xlabel="$x_1$", ylabel="$x_2$", axisbelow=True)
    ax.grid(color="0.88")
    plots.points(ax, X, y)
    plots.name(ax, X, NAMES[: len(X)], above=6)
    for t, (_, j, threshold) in enumerate((step.stump for step in rounds), start=1):
        if threshold is not None:
            (ax.axhline if j else ax.axvline)(float(threshold), color=plots.ACCENT, ls="--", lw=1.2)
            end = (limits[1] + 0.1, float(threshold)) if j else (float(threshold), limits[1] + 0.1)
            ax.text(*end, f"$h_{t}$", ha="left" if j else "center", va="center" if j else "bottom")


def _round_working(t: int, step: Round) -> str:
    parts, whole = _over_one_denominator(step.weights)
    names = ", ".join(NAMES[i] for i in step.missed)
    terms = " + ".join(str(parts[i]) for i in step.missed)
    unreduced = rf"\frac{{{terms}}}{{{whole}}}"
    epsilon = " = ".join(dict.fromkeys([unreduced, tex.number(step.epsilon)]))
    text = (
        f"*Round {t}.* The best stump $h_{t}$ is {step.stump}. It is wrong on {names} only, so "
        rf"$\varepsilon_{t} = {epsilon}$."
    )
    if t == ROUNDS:
        return text
    return (
        rf"{text} Multiply the weight of each mistake by $1/(2\varepsilon_{t}) = "
        rf"{tex.number(1 / (2 * step.epsilon))}$, and the others by $1/(2 - 2\varepsilon_{t}) = "
        f"{tex.number(1 / (2 - 2 * step.epsilon))}$."
    )


def adaboost(shape: Dice, dice: Dice) -> Draft:
    n = shape.integer(8, 9)  # fewer points give too few different runs
    while True:
        X = sorted(map(list, dice.sample(product(range(1, SIDE + 1), repeat=2), n)))
        y = [dice.choice([1, -1]) for _ in X]
        stumps = _stumps(X, y)
        if abs(sum(y)) <= n - 6 and () not in stumps:
            rounds = list(_boost(stumps, n))
            if not any(step.is_tied or step.epsilon.denominator > 48 for step in rounds):
                break

    def errors(allowed: Callable[[Stump], bool] = bool, power: int = 1) -> list[Fraction]:
        family = {missed: h for missed, h in stumps.items() if allowed(h)}
        return [step.epsilon for step in _boost(family, n, power)]

    slips = [
        Slip(
            "counted",
            [Fraction(len(step.missed), n) for step in rounds],
            "That is what you get if you count the mistakes. Add up their current weights.",
        ),
        Slip(
            "no_constants",
            errors(lambda h: h.threshold is not None),
            "That is what you get if you leave out the two constant stumps.",
        ),
        Slip(
            "one_polarity",
            errors(lambda h: h.threshold is None or h.sign > 0),
            "That is what you get if every cut says +1 below its threshold. Try both polarities.",
        ),
        Slip(
            "accuracy",
            [1 - step.epsilon for step in rounds],
            "That is the weight of the points that the best stump gets right. ε weighs the rest.",
        ),
        Slip(
            "doubled_vote",
            errors(power=2),
            "That is what you get if you drop the ½ from α. After a round, its mistakes must "
            "weigh exactly ½.",
        ),
    ]
    weights = [[f"$w_{t}$", *step.weights] for t, step in enumerate(rounds, start=1)]
    question = Question(
        "epsilon",
        "ε₁, ε₂, ε₃",
        r"Run three rounds, and give $\varepsilon_1$, $\varepsilon_2$ and $\varepsilon_3$.",
        errors(),
        working="\n\n".join(
            [
                "Each round is worth 2 points: one for its weights and stump, one for its error.",
                *(_round_working(t, step) for t, step in enumerate(rounds, start=1)),
                tex.table(["Weights", *NAMES[:n]], weights),
            ]
        ),
        advice="Check that the weights sum to 1. Then try every cut on both axes, with both "
        "polarities, and the two constants.",
        points=2 * ROUNDS,
        slips=slips,
        entries=[f"round {t}" for t in range(1, ROUNDS + 1)],
    )
    rows = [["$x_1$", *(x[0] for x in X)], ["$x_2$", *(x[1] for x in X)]]
    table = tex.table(["Point", *NAMES[:n]], [*rows, ["$y$", *(f"${label:+}$" for label in y)]])
    return Draft(
        data={"X": X, "y": y},
        given=f"Here are {n} points. Discs have the label $+1$, and squares $-1$.\n\n{table}\n\n"
        r"A stump says $s$ if one coordinate is below a threshold, and $-s$ if not. Both "
        r"polarities $s = \pm 1$ are allowed, and so are the constant stumps “always $+1$” and "
        r"“always $-1$”. AdaBoost starts from equal weights that sum to 1. In round $t$ it takes "
        r"the stump $h_t$ of least weighted error $\varepsilon_t$, with the vote $\alpha_t = "
        r"\frac12 \ln \frac{1 - \varepsilon_t}{\varepsilon_t}$. It multiplies the weight of each "
        r"point $(x, y)$ by $e^{-\alpha_t y h_t(x)}$, and rescales the weights to sum to 1.",
        questions=[question],
        hint=r"You need no logarithm: after a round, its mistakes weigh $\frac12$ in all, and so "
        "do the other points. Write the weights beside the points, over one denominator, and "
        "slide a cut along each axis. Remember the constants.",
        picture=Picture("The labelled points on a grid.", partial(_draw, X, y, [])),
        solved_picture=Picture("The points and the stumps' cuts.", partial(_draw, X, y, rounds)),
    )


KINDS = [Kind("adaboost", 5, "Three rounds of AdaBoost", adaboost)]
