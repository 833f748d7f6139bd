"""Practice problems for lesson 1."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from helpers.practice.kit import tex
from helpers.practice.kit.dice import Dice
from helpers.practice.kit.problem import Draft, Kind
from helpers.practice.kit.question import Question, Slip

PAIRS = list(combinations_with_replacement(range(3), 2))  # of 1, x₁ and x₂: the six monomials
MONOMIALS = ["1", "x_1", "x_2", "x_1^2", "x_1 x_2", "x_2^2"]
PRODUCTS = ["", "x_1 z_1", "x_2 z_2", "x_1^2 z_1^2", "x_1 x_2 z_1 z_2", "x_2^2 z_2^2"]
ENTRIES = [f"the monomial {monomial}" for monomial in ["1", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²"]]


def _monomials(x: Sequence[int]) -> list[int]:
    return [(1, *x)[i] * (1, *x)[j] for i, j in PAIRS]


def feature_map(shape: Dice, dice: Dice) -> Draft:
    is_square = shape.choice([True, False])

    def brackets(x: list[int], z: list[int]) -> list[int]:
        return [c + a * x[0] * z[0] + b * x[1] * z[1] for c, a, b in (left, right)]

    while True:
        left, right = ([dice.integer(1, 3) for _ in range(3)] for _ in range(2))
        right = list(left) if is_square else right
        u, v = ([dice.choice([-2, -1, 1, 2]) for _ in range(2)] for _ in range(2))
        uu, uv, vv = (prod(brackets(x, z)) for x, z in [(u, u), (u, v), (v, v)])
        if u != v and uv and max(uu, vv) <= 150 and (left == right) == is_square:
            break
    once = [left[i] * right[j] for i, j in PAIRS]
    weights = [Fraction(left[i] * right[j] + (i != j) * left[j] * right[i]) for i, j in PAIRS]
    bare = [s * t for s, t in zip(_monomials(u), _monomials(v), strict=True)]
    terms = [w * m for w, m in zip(weights, bare, strict=True)]
    one, other = (f"({tex.combination(zip(f, PRODUCTS, strict=False))})" for f in (left, right))
    rows = [
        ["$a_j$", *weights],
        ["at $u$", *_monomials(u)],
        ["at $v$", *_monomials(v)],
        ["product", *terms],
    ]
    first, second = brackets(u, v)
    questions = [
        Question(
            "weights",
            "a₁, …, a₆",
            r"Find $a_1, \dots, a_6$.",
            weights,
            working="Multiply out, and gather like terms:\n\n"
            f"$$k(x, z) = {tex.combination(zip(weights, PRODUCTS, strict=True))}.$$\n\n"
            r"In $\langle \varphi(x), \varphi(z) \rangle$ the two roots multiply, so these "
            f"coefficients are the $a_j$: $a = {tex.vector(weights)}$. The expansion earns 1 "
            "point, and reading it earns 1.",
            advice="Multiply each of the three terms by each of the three, and gather like terms.",
            points=2,
            slips=[
                Slip(
                    "mixed_once",
                    once,
                    "That is what you get if you take each mixed term once. It arises in two ways.",
                ),
                Slip(
                    "no_mixed",
                    [w * (i == j) for w, (i, j) in zip(weights, PAIRS, strict=True)],
                    "That is what you get if you multiply like terms only. Add the mixed ones.",
                ),
            ],
            entries=ENTRIES,
        ),
        Question(
            "terms",
            "the six products",
            r"Give the six products $\varphi_j(u)\, \varphi_j(v)$, in order.",
            terms,
            working="Each product is $a_j$, times the monomial at $u$, times the monomial at $v$. "
            "Each half of the last row earns 1 point.\n\n"
            + tex.table(["Monomial", *(f"${m}$" for m in MONOMIALS)], rows),
            advice="Multiply the monomial at u, the monomial at v and their a. Mind the signs.",
            points=2,
            slips=[
                Slip("no_weights", bare, "That is what you get if you leave out the factors √a."),
                Slip(
                    "no_roots",
                    [w * term for w, term in zip(weights, terms, strict=True)],
                    "That is what you get if each feature carries a, and not √a.",
                ),
            ],
            entries=ENTRIES,
        ),
        Question(
            "value",
            "k(u, v)",
            "Compute $k(u, v)$ from the formula for $k$, and compare it with their sum.",
            Fraction(uv),
            working=f"Here $u_1 v_1 = {bare[1]}$ and $u_2 v_2 = {bare[2]}$, so $k(u, v) = "
            rf"{tex.factor(first)} \cdot {tex.factor(second)} = {uv}$. The features agree: "
            f"${tex.combination((term, '') for term in terms)} = {uv}$.",
            advice="Work out u₁v₁ and u₂v₂ first. The result must be the sum of the six products.",
            slips=[
                Slip("one_factor", first, "That is the value of one bracket. k has two factors."),
                Slip("added", first + second, "That is the sum of the two factors. Multiply them."),
            ],
        ),
        Question(
            "distance",
            "‖φ(u) − φ(v)‖²",
            r"Find $\lVert \varphi(u) - \varphi(v) \rVert^2$, from values of $k$ alone.",
            Fraction(uu - 2 * uv + vv),
            working="The squared norm expands to $k(u, u) - 2 k(u, v) + k(v, v)$, which earns 1 "
            rf"point. Here that is ${uu} - 2 \cdot {tex.factor(uv)} + {vv} = {uu - 2 * uv + vv}$.",
            advice="Expand ⟨φ(u) − φ(v), φ(u) − φ(v)⟩. Each of its four terms is a value of k.",
            points=2,
            slips=[
                Slip("mixed_once", uu - uv + vv, "That is what you get with k(u, v) taken once."),
                Slip("sum", uu + 2 * uv + vv, "That is ‖φ(u) + φ(v)‖². Check the middle sign."),
                Slip(
                    "in_the_plane",
                    (u[0] - v[0]) ** 2 + (u[1] - v[1]) ** 2,
                    "That is ‖u − v‖², in the plane. Measure between the feature vectors.",
                ),
            ],
        ),
    ]
    features = r",\ ".join(
        rf"\sqrt{{a_{j}}}" + rf"\, {m}" * (j > 1) for j, m in enumerate(MONOMIALS, start=1)
    )
    return Draft(
        data={"factors": [left, right], "u": u, "v": v},
        given=f"On the plane, the kernel\n\n$$k(x, z) = {one}{'^2' if is_square else other}$$\n\n"
        r"equals $\langle \varphi(x), \varphi(z) \rangle$ for a feature map of the form"
        f"\n\n$$\\varphi(x) = ({features}).$$\n\n"
        f"Take the points $u = {tex.vector(u)}$ and $v = {tex.vector(v)}$.",
        questions=questions,
        hint="Multiply out $k$, and write each term as a number, times a monomial in $x$, times "
        "the same monomial in $z$. A squared norm is the inner product of a vector with itself.",
    )


class Candidate(NamedTuple):
    """A function on the real line, the proof of its verdict, and advice on a wrong verdict."""

    formula: str
    is_kernel: bool
    proof: str
    advice: str


def _look_alikes(a: int, b: int) -> dict[str, list[Candidate]]:
    """Each kernel with a function that resembles it and is none. Both a and b are at least 2."""
    diagonal = "A kernel has k(x, x) ≥ 0 at every x. Does this function?"
    two_points = "Write its Gram matrix on the points 0 and 1, and look for a c with cᵀKc < 0."

    def pair(kernel: str, proof: str, advice: str, other: str, *against: str) -> list[Candidate]:
        return [Candidate(kernel, True, proof, advice), Candidate(other, False, *against)]

    def refuted(c: str, value: str) -> tuple[str, str]:
        return rf"On the points 0 and 1, $c = ({c})$ gives $c^\top K c = {value} < 0$.", two_points

    return {
        "power": pair(
            f"({a} + xz)^{b}",
            f"It is a product of {b} copies of ${a} + xz$, which is a sum of two kernels.",
            "Sums and products of kernels are kernels, and a power is a product.",
            f"(xz - {a})^2",
            *refuted("1, -1", rf"{a * a} - 2 \cdot {a * a} + {(a - 1) ** 2} = {1 - 2 * a}"),
        ),
        "difference": pair(
            f"({a} + xz)({b} + xz) - {a * b - 1}",
            f"It expands to $1 + {a + b} xz + (xz)^2$, a sum of kernels with positive factors.",
            "A difference of kernels can still be a kernel. Multiply it out.",
            f"({a} + xz)({b} + xz) - {a * b + 1}",
            "It has $k(0, 0) = -1$, which cannot be a squared norm.",
            diagonal,
        ),
        "series": pair(
            rf"\exp({a} xz)",
            rf"It is the convergent series $\sum_m {a}^m (xz)^m / m!$, whose terms are kernels.",
            "Write the exponential as a series, and look at the signs of its coefficients.",
            rf"\exp(-{a} xz)",
            *refuted("1, -1", f"1 - 2 + e^{{-{a}}}"),
        ),
        "gaussian": pair(
            rf"{b} \exp(-{a} (x - z)^2)",
            rf"It is a positive multiple of the Gaussian kernel with $\gamma = {a}$.",
            "The minus sign is inside the exponential. Which well-known kernel is this close to?",
            rf"{b} \exp({a} (x - z)^2)",
            *refuted("1, -1", f"{2 * b} - {2 * b} e^{a}"),
        ),
        "factorise": pair(
            f"xz + {a} (x + z) + {a * a}",
            rf"It is $(x + {a})(z + {a})$, so $\varphi(x) = x + {a}$ is a feature map.",
            "A sum can be a kernel though one of its terms is not. Try to factorise it.",
            f"xz + {a} (x + z)",
            f"It has $k(-1, -1) = {1 - 2 * a}$, which cannot be a squared norm.",
            diagonal,
        ),
        "cosine": pair(
            rf"\cos({a} x - {a} z)",
            r"By the formula for $\cos(s - t)$, it has the feature map "
            rf"$\varphi(x) = (\cos {a}x, \sin {a}x)$.",
            "A kernel may take negative values. Expand the cosine of a difference.",
            rf"\cos({a} x + {a} z)",
            rf"At $x = \pi/{2 * a}$ it has $k(x, x) = -1$, which cannot be a squared norm.",
            diagonal,
        ),
        "symmetry": pair(
            f"{a} x^2 z^2 + {b} xz",
            rf"It has the feature map $\varphi(x) = (\sqrt{{{a}}}\, x^2, \sqrt{{{b}}}\, x)$.",
            "Each term is a positive number, times a function of x, times the same function of z.",
            f"{a} x^2 z + {b} xz",
            f"It is not symmetric: $k(2, 1) = {4 * a + 2 * b}$, but $k(1, 2) = {2 * a + 2 * b}$.",
            "An inner product is symmetric. Compare k(x, z) with k(z, x).",
        ),
        "rescale": pair(
            rf"({a} + xz) \exp(x + z)",
            rf"It is $f(x)\, ({a} + xz)\, f(z)$ with $f = \exp$, and ${a} + xz$ is a kernel.",
            "If k is a kernel, so is f(x) k(x, z) f(z), for any function f.",
            rf"{a} \exp(x) + {a} \exp(z)",
            *refuted("2, -1", f"{4 * a} - {2 * a} e"),
        ),
    }


def _greatest_subtraction(a: int, b: int, degree: int, power: int) -> Question:
    """The greatest t for which (a + b xz)^degree − t (xz)^power is a kernel, for power 1 or 2."""
    symbols = ["", "xz", "(xz)^2", "(xz)^3"]
    coefficients = [comb(degree, j) * a ** (degree - j) * b**j for j in range(degree + 1)]
    t = coefficients[power]
    base = f"({tex.combination([(a, ''), (b, 'xz')])})^{degree}"
    points, c = ("-1, 1", "1, -1") if power == 1 else ("-1, 0, 1", "1, -2, 1")
    return Question(
        "t",
        "t",
        rf"Find the greatest real $t$ for which ${base} - t\, {symbols[power]}$ is a kernel.",
        Fraction(t),
        working=f"Expand: ${base} = {tex.combination(zip(coefficients, symbols, strict=False))}$. "
        rf"If $t \le {t}$, no coefficient turns negative, and we have a sum of kernels. On the "
        rf"points ${points}$, the vector $c = ({c})$ cancels every power of $xz$ but one, and "
        rf"gives $c^\top K c = 4 ({t} - t)$. This is negative for any greater $t$. So the "
        f"answer is ${t}$. Each of the two directions earns 1 point.",
        advice="Expand in powers of xz. How much can you take away before a sign changes?",
        points=2,
        slips=[
            Slip("never", 0, "Some t > 0 works: a difference can be a kernel. Expand the power."),
            Slip(
                "no_binomial",
                t // comb(degree, power),
                "That is what you get if you expand without the binomial coefficients.",
            ),
        ],
    )


def which_kernels(shape: Dice, dice: Dice) -> Draft:
    letters = "ABCDE"
    families = dice.sample(shape.sample(_look_alikes(2, 2), len(letters)), len(letters))
    degree, power = shape.choice([(2, 1), (3, 2)])
    while True:
        chosen = [
            dice.choice(_look_alikes(dice.integer(2, 5), dice.integer(2, 5))[family])
            for family in families
        ]
        verdicts = ["yes" if candidate.is_kernel else "no" for candidate in chosen]
        if "yes" in verdicts and "no" in verdicts:
            break
    a, b = dice.integer(1, 5), dice.integer(1, 3)
    opposite, said = {"yes": "no", "no": "yes"}, {True: "is a kernel", False: "is not a kernel"}
    lettered = list(zip(letters, chosen, strict=True))
    sorting = Question(
        "kernels",
        "A to E",
        "Is each of A to E a kernel? Answer yes or no, and prove each answer.",
        verdicts,
        working="Each verdict with a proof earns 1 point. A verdict alone earns none.\n\n"
        + "\n".join(f"- **{name}** {said[f.is_kernel]}. {f.proof}" for name, f in lettered),
        advice="Build it from known kernels by the rules, or try it on one or two points.",
        points=len(letters),
        slips=[
            Slip(family, [*verdicts[:i], opposite[verdicts[i]], *verdicts[i + 1 :]], f.advice)
            for i, (family, f) in enumerate(zip(families, chosen, strict=True))
        ],
        entries=[f"function {letter}" for letter in letters],
        options={"yes": "yes", "no": "no"},
    )
    functions = [candidate.formula for candidate in chosen]
    return Draft(
        data={"functions": functions, "a": a, "b": b, "degree": degree, "power": power},
        given=r"A function $k$ is a kernel if $k(x, z) = \langle \varphi(x), \varphi(z) \rangle$ "
        r"for some map $\varphi$ into a Hilbert space. Here $x$ and $z$ range over all real "
        "numbers. You may use the rules for building kernels, and that the Gaussian is one.\n\n"
        + "\n".join(f"- **{name}.** $k(x, z) = {f.formula}$" for name, f in lettered),
        questions=[sorting, _greatest_subtraction(a, b, degree, power)],
        hint="To prove, give a feature map, or use sums, products, positive factors, series and "
        r"$f(x)\, k(x, z)\, f(z)$. To refute, test symmetry, then $k(x, x) \ge 0$, and then "
        r"$\sum_{i,j} c_i c_j\, k(x_i, x_j) \ge 0$ on two simple points, such as 0 and 1.",
    )


KINDS = [
    Kind("feature_map", 1, "A feature map, and a kernel value both ways", feature_map),
    Kind("which_kernels", 1, "Which of these are kernels?", which_kernels),
]
