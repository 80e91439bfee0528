"""A far term of b(m) = c[0] b(m-1) + ... + c[d-1] b(m-d), from the first d, in O(log m) products.

If x^m = r[0] + r[1] x + ... modulo the characteristic polynomial, then b(m) = r[0] b(0) + ....
Short recurrences are multiplied out by hand, in any type of number; the others go to FLINT.
"""

import math
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from pegwork._core.errors import TooLarge
from pegwork._core.integers import brief
from pegwork._core.memory import require_memory

# Work is counted in rough nanoseconds, by formula, so that every machine refuses the same jobs.
MAX_WORK = 3 * 10**11
_FLINT_IMPORT_WORK = 3 * 10**7


class Homogeneous(NamedTuple):
    """The coefficients c of a recurrence without a constant, and its first d terms."""

    coefficients: Sequence[int]
    start: Sequence[int]

    def terms(self, count: int, mod: int | None = None) -> list[int]:
        """The first `count` terms."""
        terms, order = list(self.start), len(self.start)
        while len(terms) < count:
            term = sum(map(operator.mul, self.coefficients, terms[: -order - 1 : -1]))
            terms.append(term if mod is None else term % mod)
        return terms[:count]

    def thinned(self, index: int) -> tuple[Self, int]:
        """Only the terms that b(index) depends on, and its index among them.

        A recurrence in x^2, as on a board of two colours, is two of half the order.
        """
        stride = math.gcd(*(lag for lag, c in enumerate(self.coefficients, 1) if c)) or 1
        order = len(self.coefficients)
        if order % stride:
            return self, index
        thin = type(self)(
            self.coefficients[stride - 1 :: stride], self.start[index % stride :: stride]
        )
        return thin, index // stride

    def residue(self, index: int, mod: int) -> int:
        """b(index) modulo any `mod`."""
        if mod == 1 or not self.coefficients:
            return 0
        order, bits = len(self.coefficients), mod.bit_length()
        work = residue_work(order, index, mod)
        require_work(work, "a remainder for so large an N and M", "take a smaller N or M")
        if index.bit_length() * (order + 2) ** 2 * (200 + bits * bits // 100) < _FLINT_IMPORT_WORK:
            return int(self.by_hand(index, 1, mod)) % mod
        require_memory(8 * order * bits, "that remainder", "take a smaller M")
        import flint

        polynomial = [-c % mod for c in reversed(self.coefficients)] + [1]
        if bits < 64:
            x, divisor = flint.nmod_poly([0, 1], mod), flint.nmod_poly(polynomial, mod)
            weights = (x % divisor).pow_mod(index, divisor).coeffs()
        else:
            # FLINT's own modular type would first test M for primality, which can take minutes.
            weights = _power_of_x(index, polynomial, mod).coeffs()
        return sum(map(operator.mul, map(int, weights), self.start)) % mod

    def by_hand(self, index: int, one: Any, mod: int | None = None) -> Any:
        """b(index) in the type of the number `one`; modulo `mod`, only some number congruent."""
        order = len(self.coefficients)
        power = [one, *[one - one] * (order - 1)]
        for bit in bin(index >> 1)[2:]:
            square = [one - one] * (2 * order)
            for i, left in enumerate(power):
                square[2 * i + int(bit)] += left * left
                for j in range(i):
                    square[i + j + int(bit)] += 2 * (left * power[j])
            while len(square) > order:
                top = square.pop()
                for lag, c in enumerate(self.coefficients, 1):
                    square[-lag] += c * top
            power = square if mod is None else [c % mod for c in square]
        return self._doubled(power, index & 1, mod)

    def by_flint(self, index: int) -> Any:
        """b(index) as an `fmpz`."""
        polynomial = [-c for c in reversed(self.coefficients)] + [1]
        return self._doubled(_power_of_x(index >> 1, polynomial).coeffs(), index & 1)

    def _doubled(self, power: Sequence[Any], odd: int, mod: int | None = None) -> Any:
        """b(2m + odd) from x^m, in d large products where a last squaring would take d^2."""
        terms = self.terms(2 * len(self.coefficients), mod)[odd:]
        if len(power) == 1:
            return power[0] * power[0] * terms[0]
        return sum(r * sum(map(operator.mul, power, terms[i:])) for i, r in enumerate(power))


def _power_of_x(exponent: int, polynomial: list[int], mod: int | None = None) -> Any:
    """x^exponent modulo a monic polynomial, by Barrett's reduction."""
    from flint import fmpz, fmpz_poly

    order = len(polynomial) - 1
    modulus = None if mod is None else fmpz(mod)

    def reduced(value: Any) -> Any:
        return value if modulus is None else fmpz_poly([c % modulus for c in value.coeffs()])

    divisor = fmpz_poly(polynomial)
    # The quotient of x^2d by the divisor, by Newton's iteration on the reversed polynomial.
    reverse, inverse, known = fmpz_poly(polynomial[::-1]), fmpz_poly([1]), 1
    while known <= order:
        known = min(2 * known, order + 1)
        inverse = reduced((inverse * (2 - (reverse * inverse).truncate(known))).truncate(known))
    reciprocal = fmpz_poly([inverse[order - power] for power in range(order + 1)])
    power = fmpz_poly([1])
    for bit in bin(exponent)[2:]:
        square = reduced((power * power).left_shift(int(bit)))
        quotient = reduced((square.right_shift(order) * reciprocal).right_shift(order))
        power = reduced(square - quotient * divisor)
    return power


def residue_work(order: int, index: int, mod: int) -> int:
    """What `Homogeneous.residue` costs."""
    bits = mod.bit_length()
    each = 300 if bits < 64 else 3000 + bits * bits.bit_length() ** 2 // 4
    return index.bit_length() * (order + 1) * each


def require_work(work: int, what: str, way_round: str) -> None:
    """Refuse a job, named by `what`, that would run for more than some minutes."""
    if work > MAX_WORK:
        raise TooLarge(
            f"{what} would take some {brief(work // 10**9).removeprefix('about ')} seconds and "
            f"the limit is {MAX_WORK // 10**9}; {way_round}"
        )
