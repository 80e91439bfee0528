"""Sums, polynomials and closed forms, as plain ASCII text or as LaTeX."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from pegwork._core.integers import to_digits

_SIMPLE_ORDER = 4
_SIMPLE_BITS = 64


class Notation(NamedTuple):
    """Templates for each construct."""

    term: str
    power: str
    root: str
    fraction: str
    brackets: str
    times: str
    since: str

    def raised(self, base: str, exponent: str) -> str:
        return self.power.format(base, exponent)

    def sum(self, addends: Iterable[tuple[int, str]]) -> str:
        """A sum of multiples of symbols, where the empty symbol stands for 1."""
        text = ""
        for factor, symbol in addends:
            if factor:
                size = "" if symbol and abs(factor) == 1 else to_digits(abs(factor))
                gap = self.times if size and symbol and symbol[0] not in "anx(\\" else ""
                text += f" {'-' if factor < 0 else '+'} {size}{gap}{symbol}"
        return f"-{text[3:]}" if text.startswith(" -") else text[3:] or "0"

    def polynomial(self, coefficients: Sequence[int]) -> str:
        powers = ["", "x", *(self.raised("x", str(k)) for k in range(2, len(coefficients)))]
        return self.sum(zip(coefficients, powers, strict=False))

    def quotient(self, above: str, below: str) -> str:
        if below == "1":
            return above
        if self is TEXT:
            above, below = (f"({part})" if _is_sum(part) else part for part in (above, below))
        return self.fraction.format(above, below)


TEXT = Notation("a({})", "{}^{}", "sqrt({})", "{}/{}", "({})", "*", "{} for n >= {}")
LATEX = Notation(
    "a_{{{}}}",
    "{}^{{{}}}",
    r"\sqrt{{{}}}",
    r"\frac{{{}}}{{{}}}",
    r"\left({}\right)",
    r" \cdot ",
    r"{} \quad (n \ge {})",
)


def _is_sum(text: str) -> bool:
    depth = 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if character == " " and not depth:
            return True
    return False


def closed_form(
    coefficients: Sequence[int], start: Sequence[int], since: int, notation: Notation
) -> str | None:
    """a(n) for a recurrence without a constant whose terms from a(since) on are `start`.

    It is a sum of powers of the roots, if they are few and are integers or one pair of surds.
    """
    order = len(coefficients)
    if order > _SIMPLE_ORDER or any(c.bit_length() > _SIMPLE_BITS for c in coefficients):
        return None
    if not order:
        return "0"
    from flint import fmpq_mat, fmpz_poly

    _, factors = fmpz_poly([-c for c in reversed(coefficients)] + [1]).factor()
    ordered = sorted(([int(c) for c in f.coeffs()], repeats) for f, repeats in factors)
    surds = [(f, repeats) for f, repeats in ordered if len(f) > 2]
    if sum((len(f) - 1) * repeats for f, repeats in surds) > 2:
        return None
    # Counting powers from `since` where that clears the fractions gives 3^(n-1), not 3^n/3.
    forms = []
    for shift in dict.fromkeys((0, since)):
        pair = _Surds.of(surds[0][0]) if surds else None
        basis = [("", values) for values in pair.values(since - shift, order)] if pair else []
        for f, repeats in sorted(ordered, key=lambda factor: -abs(factor[0][0])):
            if len(f) == 2:
                basis += _integer_basis(-f[0], repeats, since, shift, order, notation)
        weights = (
            fmpq_mat([values for _, values in basis])
            .transpose()
            .solve(fmpq_mat([[term] for term in start]))
        )
        numerators, denominator = weights.numer_denom()
        addends = [(int(numerators[row, 0]), symbol) for row, (symbol, _) in enumerate(basis)]
        if pair:
            addends[:2] = pair.addends(addends[0][0], addends[1][0], shift, notation)
        text = notation.quotient(notation.sum(addends), to_digits(int(denominator)))
        forms.append((int(denominator), shift, text))
    return min(forms)[2]


def _exponent(shift: int, notation: Notation) -> str:
    return "n" if not shift else f"(n-{shift})" if notation is TEXT else f"n-{shift}"


def _integer_basis(
    root: int, repeats: int, since: int, shift: int, count: int, notation: Notation
) -> list[tuple[str, list[int]]]:
    """n^k root^(n - shift) for each k below `repeats`: its formula and its first values."""
    base = str(root) if root > 0 else notation.brackets.format(root)
    power = "" if root == 1 else notation.raised(base, _exponent(shift, notation))
    basis = []
    for k in reversed(range(repeats)):
        factor = "" if k == 0 else "n" if k == 1 else notation.raised("n", str(k))
        values = [n**k * root ** (n - shift) for n in range(since, since + count)]
        basis.append((notation.times.join(filter(None, (factor, power))), values))
    return basis


class _Surds(NamedTuple):
    """The roots u, v = (trace +- outside sqrt(inside)) / 2 of a quadratic."""

    product: int
    trace: int
    outside: int
    inside: int

    @classmethod
    def of(cls, factor: list[int]) -> Self:
        product, trace = factor[0], -factor[1]
        discriminant = trace * trace - 4 * product
        outside = max(k for k in range(1, 1000) if discriminant % (k * k) == 0)
        return cls(product, trace, outside, discriminant // outside**2)

    def values(self, first: int, count: int) -> list[list[int]]:
        """u^m + v^m, and sqrt(inside) (u^m - v^m), for `count` exponents from `first` on."""
        both = [2, self.trace], [0, self.outside * self.inside]
        for values in both:
            while len(values) < first + count:
                values.append(self.trace * values[-1] - self.product * values[-2])
        return [values[first : first + count] for values in both]

    def addends(self, p: int, q: int, shift: int, notation: Notation) -> list[tuple[int, str]]:
        """p times the first of `values` and q times the second, as a multiple of each power."""
        root, common = notation.root.format(self.inside), math.gcd(self.trace, self.outside, 2)
        addends = []
        for sign in (1, -1):
            above = notation.sum(
                [(self.trace // common, ""), (sign * self.outside // common, root)]
            )
            base = notation.brackets.format(notation.quotient(above, str(2 // common)))
            power = notation.raised(base, _exponent(shift, notation))
            if p and q:
                weight = notation.brackets.format(notation.sum([(p, ""), (sign * q, root)]))
                addends.append((1, f"{weight}{notation.times}{power}"))
            else:
                addends += [(p, power), (sign * q, f"{root}{notation.times}{power}")]
        return addends
