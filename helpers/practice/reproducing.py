"""Practice problems for lesson 2."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, product
from typing import Any

from helpers.exercises.kit.verdict import Wrong
from helpers.practice.kit import tex
from helpers.practice.kit.dice import Dice
from helpers.practice.kit.problem import Draft, Kind
from helpers.practice.kit.question import Question

Matrix = Sequence[Sequence[Any]]


def _form(a: Sequence[Any], K: Matrix, b: Sequence[Any]) -> Fraction:
    """aᵀKb."""
    return Fraction(sum(a[i] * K[i][j] * b[j] for i in range(len(a)) for j in range(len(b))))


def _verify_witness(K: Matrix, c: list[Fraction]) -> None:
    value = _form(c, K, c)
    if value < 0:
        return
    if not any(c):
        raise Wrong("c.zero_vector", "The zero vector gives cᵀKc = 0, whatever K is.")
    if value == 0:
        raise Wrong("c.not_strict", "Your c gives cᵀKc = 0, which a Gram matrix allows too.")
    found = "Your c gives cᵀKc > 0."
    if max(value.numerator, value.denominator) < 10**6:
        found = f"Your c gives cᵀKc = {value}, which is not negative."
    if not all(c):
        advice = "Every 2 × 2 block on the diagonal is PSD here, so no entry of a witness is 0."
        raise Wrong("c.zero_entry", f"{found} {advice}")
    flipped = ([c[0], s * c[1], t * c[2]] for s, t in product([1, -1], repeat=2))
    if any(_form(other, K, other) < 0 for other in flipped):
        raise Wrong("c.signs", f"{found} The same sizes would work, with other signs.")
    raise Wrong("c", f"{found} No change of signs will mend it. Try completing the squares.")


def witness(shape: Dice, dice: Dice) -> Draft:
    """K = L diag(pivots) Lᵀ with a negative last pivot, so that the squares complete in integers."""
    first = shape.integer(1, 2)
    while True:
        p, q, r = (dice.integer(-3, 3) for _ in range(3))
        L, pivots = (
            [[1, 0, 0], [p, 1, 0], [q, r, 1]],
            [first, dice.integer(1, 3), -dice.integer(1, 3)],
        )
        K = [[sum(d * s * t for d, s, t in zip(pivots, u, v, strict=True)) for v in L] for u in L]
        blocks_pass = all(K[i][i] * K[j][j] > K[i][j] ** 2 for i, j in combinations(range(3), 2))
        signs_suffice = any(_form(c, K, c) < 0 for c in product([1, -1], repeat=3))
        if p and blocks_pass and not signs_suffice and max(K[1][1], K[2][2]) <= 15:
            break
    c = [Fraction(p * r - q), Fraction(-r), Fraction(1)]

    def expanded(M: Matrix) -> str:
        squares = [(M[i][i], f"c_{i + 1}^2") for i in range(3)]
        crossed = [(2 * M[i][j], f"c_{i + 1} c_{j + 1}") for i, j in combinations(range(3), 2)]
        return tex.combination(squares + crossed)

    one = f"({tex.combination([(1, 'c_1'), (p, 'c_2'), (q, 'c_3')])})^2"
    two = f"({tex.combination([(1, 'c_2'), (r, 'c_3')])})^2"
    rest = [[K[i][j] - first * L[i][0] * L[j][0] for j in range(3)] for i in range(3)]
    squares = tex.combination(zip(pivots, [one, two, "c_3^2"], strict=True))
    question = Question(
        "c",
        "c",
        r"Find a witness: a vector $c = (c_1, c_2, c_3)$ with $c^\top K c < 0$. Any one will do.",
        c,
        working="Each entry off the diagonal counts twice:\n\n"
        rf"$$c^\top K c = {expanded(K)}.$$"
        f"\n\nThe square ${tex.combination([(first, one)])}$ takes up every term with $c_1$, and "
        f"leaves ${expanded(rest)}$. Complete the square in $c_2$ as well:\n\n"
        rf"$$c^\top K c = {squares}.$$"
        f"\n\nTake $c_3 = 1$, and make both brackets 0: $c_2 = {c[1]}$, and then $c_1 = {c[0]}$. "
        rf"So $c = {tex.vector(c)}$ gives $c^\top K c = {pivots[2]} < 0$. In a Gram matrix of a "
        "kernel, this would be a squared norm. Any witness earns 3 points, however it was found, "
        "and its value earns 1. Without a witness, each completed square earns 1.",
        advice="",
        points=4,
        verify=partial(_verify_witness, K),
    )
    return Draft(
        data={"K": K},
        given="This matrix is symmetric, its diagonal is positive, and $K_{ij}^2 < K_{ii} K_{jj}$ "
        r"whenever $i \ne j$. Yet it is not the Gram matrix of any kernel."
        f"\n\n$$K = {tex.matrix(K)}$$",
        questions=[question],
        hint=r"Write out $c^\top K c$, and complete the square in $c_1$, then in $c_2$. Choose $c$ "
        "so that the squares with a positive coefficient vanish.",
    )


KINDS = [Kind("witness", 2, "A witness against a matrix", witness)]
