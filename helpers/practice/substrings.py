"""Practice problems for lesson 3."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import combinations, product
from operator import mul

from helpers.practice.kit import tex
from helpers.practice.kit.dice import Dice
from helpers.practice.kit.problem import Draft, Kind
from helpers.practice.kit.question import Question, Slip
from helpers.strings import substrings

# For each reading: what a shared substring adds, its formula, and what to say if it is mistaken.
READINGS: dict[str, tuple[Callable[[int, int], int], str, str]] = {
    "distinct": (
        lambda m, n: min(m, n, 1),
        r"Count the distinct strings $u$ that occur in both $x$ and $z$.",
        "That is what you get if you count each shared substring once.",
    ),
    "minimum": (
        min,
        r"Compute $\sum_u \min(n_u(x), n_u(z))$.",
        "That is what you get if you add the smaller of the two counts.",
    ),
    "pairs": (
        mul,
        r"Compute the spectrum kernel, $k(x, z) = \sum_u n_u(x)\, n_u(z)$.",
        "That is what you get if you multiply the two counts.",
    ),
}


def _word(dice: Dice, alphabet: str, size: int) -> str:
    return "".join(dice.choice(alphabet) for _ in range(size))


def spectrum(shape: Dice, dice: Dice) -> Draft:
    alphabet, length, size = shape.choice([("ABC", 2, 12), ("AB", 3, 12)])
    while True:
        x, z = _word(dice, alphabet, size), _word(dice, alphabet, size - 2)
        in_x, in_z = Counter(substrings(x, length)), Counter(substrings(z, length))
        shared = sorted(in_x & in_z)
        terms = {name: [r[0](in_x[u], in_z[u]) for u in shared] for name, r in READINGS.items()}
        distinct, minimum, pairs = map(sum, terms.values())
        if 2 < distinct < minimum < pairs and any(x.count(u) < in_x[u] for u in shared):
            break
    pieces = sorted(in_x | in_z)
    counts = [["$n_u(x)$", *(in_x[u] for u in pieces)], ["$n_u(z)$", *(in_z[u] for u in pieces)]]
    sums = {name: f"{' + '.join(map(str, added))} = {sum(added)}" for name, added in terms.items()}
    workings = {
        "distinct": f"Slide a window of {length} letters along each string. The counts must add up "
        f"to {in_x.total()} and {in_z.total()}. The table earns 2 points.\n\n"
        f"{tex.table(['$u$', *(f'`{u}`' for u in pieces)], counts)}\n\n"
        f"The strings share {', '.join(f'`{u}`' for u in shared)}, which makes ${distinct}$.",
        "minimum": f"Add the smaller count of each shared substring: ${sums['minimum']}$.",
        "pairs": f"Add the products of the two counts: $k(x, z) = {sums['pairs']}$.",
    }
    blocks_x, blocks_z = (substrings(word, length)[::length] for word in (x, z))

    def slips(name: str) -> list[Slip]:
        reading = READINGS[name][0]
        found = [
            *(Slip(other, sum(terms[other]), advice) for other, (*_, advice) in READINGS.items()),
            Slip(
                "no_overlaps",
                sum(reading(x.count(u), z.count(u)) for u in shared),
                "That is what you get if you skip occurrences that overlap. They all count.",
            ),
            Slip(
                "blocks",
                sum(reading(blocks_x.count(u), blocks_z.count(u)) for u in shared),
                "That is what you get if you chop the strings up. Move one letter at a time.",
            ),
        ]
        return [slip for slip in found if slip.answer != sum(terms[name])]

    questions = [
        Question(
            name,
            f"the reading “{name}”",
            prompt,
            Fraction(sum(terms[name])),
            working=workings[name],
            advice=f"Your counts must add up to {in_x.total()} in x and {in_z.total()} in z.",
            points=3 if name == "distinct" else 1,
            slips=slips(name),
        )
        for name, (_, prompt, _) in READINGS.items()
    ]
    xx, zz = (sum(n * n for n in found.values()) for found in (in_x, in_z))
    squares = [" + ".join(str(n[u] ** 2) for u in sorted(n)) for n in (in_x, in_z)]
    cosine = Fraction(pairs**2, xx * zz)
    normalised = Question(
        "normalised",
        "the square of the normalised kernel",
        r"Normalise it: $\tilde k(x, z) = k(x, z) / \sqrt{k(x, x)\, k(z, z)}$. Give the square, "
        r"$\tilde k(x, z)^2$, as a fraction.",
        cosine,
        working=f"Add the squares of each row, for 1 point: $k(x, x) = {squares[0]} = {xx}$, and "
        rf"$k(z, z) = {squares[1]} = {zz}$. So $\tilde k(x, z)^2 = {pairs}^2 / ({xx} \cdot {zz}) = "
        f"{tex.number(cosine)}$.",
        advice="k(x, x) is the sum of the squares of all the counts in x.",
        points=2,
        slips=[
            Slip(
                "top_not_squared", cosine / pairs, "That is what you get if k(x, z) is not squared."
            ),
            Slip(
                "shared_only",
                Fraction(pairs**2, sum((in_x[u] * in_z[v]) ** 2 for u in shared for v in shared)),
                "That is what you get if k(x, x) and k(z, z) use only the shared substrings.",
            ),
            Slip(
                "lengths",
                Fraction(pairs**2, in_x.total() * in_z.total()),
                "That is what you get if k(x, x) and k(z, z) add the counts. Add their squares.",
            ),
        ],
    )
    return Draft(
        data={"x": x, "z": z, "length": length},
        given=f"Take the strings $x$ = `{x}` and $z$ = `{z}`. A substring is a run of consecutive "
        "letters, and $n_u(x)$ is the number of places at which $u$ occurs in $x$. Occurrences may "
        f"overlap. Throughout, $u$ ranges over all strings of length {length}.",
        questions=[*questions, normalised],
        hint="Make one table, with a column for each substring and a row of counts for each "
        "string. Move along one letter at a time. Every answer can be read from that table.",
    )


def _spans(x: str) -> dict[str, list[int]]:
    """For each subsequence of two letters, the span of each way to spell it."""
    spans: dict[str, list[int]] = {}
    for i, j in combinations(range(len(x)), 2):
        spans.setdefault(x[i] + x[j], []).append(j - i + 1)
    return spans


def _polynomial(powers: Iterable[int]) -> str:
    return tex.combination((n, rf"\lambda^{{{p}}}") for p, n in sorted(Counter(powers).items()))


def subsequence(shape: Dice, dice: Dice) -> Draft:
    size, decay = shape.integer(4, 5), Fraction(1, 2)
    while True:
        x, z = _word(dice, "ABC", 5), _word(dice, "ABC", size)
        in_x, in_z = _spans(x), _spans(z)
        shared = sorted(in_x.keys() & in_z.keys())
        products = {u: [s + t for s, t in product(in_x[u], in_z[u])] for u in shared}
        powers = [power for u in shared for power in products[u]]
        repeated = [u for u in shared if 2 <= len(in_x[u]) <= 3]
        if x != z and repeated and len(shared) == size - 1 and len(powers) <= 2 * size:
            break
    piece, degrees = dice.choice(repeated), range(4, 5 + size + 1)

    def coefficients(found: list[int]) -> list[Fraction]:
        return [Fraction(found.count(degree)) for degree in degrees]

    def value(found: Iterable[int]) -> Fraction:
        return sum((decay**power for power in found), Fraction(0))

    places = [(i, j) for i, j in combinations(range(1, 6), 2) if x[i - 1] + x[j - 1] == piece]
    rows = [[f"`{u}`", *(f"${_polynomial(p[u])}$" for p in (in_x, in_z, products))] for u in shared]
    top = max(powers)
    parts = " + ".join(str(n * 2 ** (top - p)) for p, n in sorted(Counter(powers).items()))
    short_span = "That is what you get if each span is one too short. It includes both end letters."
    tightest = "That is what you get if you keep only the tightest spelling. Every way counts."
    questions = [
        Question(
            "feature",
            f"the feature {piece} of x",
            rf"For $u$ = `{piece}` and $\lambda = \frac12$, compute $\varphi_u(x)$.",
            value(in_x[piece]),
            working=f"In $x$, `{piece}` is spelt at the places ${', '.join(map(str, places))}$, "
            rf"with the spans ${', '.join(map(str, in_x[piece]))}$. So $\varphi_u(x) = "
            f"{_polynomial(in_x[piece])} = {tex.number(value(in_x[piece]))}$.",
            advice="List every pair of places that spells it in order, however far apart they are.",
            slips=[
                Slip("short_span", value(in_x[piece]) / decay, short_span),
                Slip("tightest", decay ** min(in_x[piece]), tightest),
                Slip(
                    "gaps",
                    value(in_x[piece]) / decay**2,
                    "That is what you get if you count only the skipped letters in each span.",
                ),
            ],
        ),
        Question(
            "coefficients",
            "the coefficients of k(x, z)",
            rf"Write $k(x, z)$ as a polynomial in $\lambda$. Give its {len(degrees)} coefficients "
            rf"from $\lambda^4$ up to $\lambda^{{{degrees[-1]}}}$, zeros included.",
            coefficients(powers),
            working="Only the subsequences of both strings contribute. Each of the three columns "
            "of polynomials earns 1 point, and the sum earns 1.\n\n"
            + tex.table(["$u$", r"$\varphi_u(x)$", r"$\varphi_u(z)$", "product"], rows)
            + f"\n\nThe sum is $k(x, z) = {_polynomial(powers)}$, so the coefficients are "
            f"${tex.vector(coefficients(powers))}$.",
            advice="Pair each spelling in x with each spelling of the same u in z. The spans add.",
            points=4,
            slips=[
                Slip(
                    "no_gaps",
                    coefficients([power for power in powers if power == 4]),
                    "That is what you get from substrings alone. A subsequence may skip letters.",
                ),
                Slip("tightest", coefficients([min(products[u]) for u in shared]), tightest),
            ],
            entries=[f"the power {degree} of λ" for degree in degrees],
        ),
        Question(
            "value",
            "k(x, z) at λ = ½",
            r"Compute $k(x, z)$ for $\lambda = \frac12$.",
            value(powers),
            working=f"Over the common denominator $2^{{{top}}}$, $k(x, z) = "
            rf"\frac{{{parts}}}{{{2**top}}} = {tex.number(value(powers))}$.",
            advice="Put λ = ½ in your polynomial, and add over one denominator.",
            slips=[
                Slip("short_span", value(powers) / decay**2, short_span),
                Slip("no_decay", len(powers), "That is the value at λ = 1."),
            ],
        ),
    ]
    return Draft(
        data={"x": x, "z": z, "u": piece, "decay": decay},
        given=f"Take the strings $x$ = `{x}` and $z$ = `{z}`. A subsequence keeps the order of the "
        "letters, but may skip some. The span of one way to spell it is the number of letters from "
        "the first one used to the last, both included: in `CAT`, `CT` has the span 3. With $u$ "
        "ranging over all strings of length 2, the gap-weighted subsequence kernel is\n\n"
        r"$$k(x, z) = \sum_u \varphi_u(x)\, \varphi_u(z), \qquad \varphi_u(x) = "
        r"\sum_{\text{ways to spell } u \text{ in } x} \lambda^{\text{span}}.$$",
        questions=questions,
        hint="List every pair of places in each string, with its two letters and its span. Keep "
        "the pairs of letters that both lists hold, and multiply their two polynomials.",
    )


KINDS = [
    Kind("spectrum", 3, "Shared substrings, counted in three ways", spectrum),
    Kind("subsequence", 3, "A subsequence kernel as a polynomial", subsequence),
]
