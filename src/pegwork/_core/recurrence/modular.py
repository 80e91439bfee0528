"""A recurrence modulo any M, prime or not, without factoring M.

The proof is the one for the integers, as Cayley-Hamilton holds in every commutative ring: a monic
recurrence of length at most D that fits 2D terms of a system of dimension D fits them all.

Berlekamp-Massey divides, so it needs a prime. In its place: with S the terms in reverse as a
polynomial, the pairs (Q, P) with Q S = P modulo x^n form a module, and a Groebner basis of it is
carried from each n to the next (after Byrne and Fitzpatrick). At n = 2D, the basis has a monic Q
with deg P < deg Q, and that is the characteristic polynomial of a shortest recurrence.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pegwork._core.recurrence.far import Homogeneous

_BLOCK = 32


def recurrence_modulo(terms: Sequence[int], mod: int) -> Homogeneous:
    """A recurrence of residues that come from a system of dimension at most `len(terms) // 2`."""
    import flint

    ring = flint.fmpz_mod_poly_ctx(mod)

    def polynomial(values: list[Any]) -> Any:
        return flint.nmod_poly(values, mod) if mod < 1 << 63 else ring(values)

    series = polynomial(list(terms[::-1]))
    if ring.is_prime():
        found = polynomial([int(c) for c in ring.minpoly(list(terms)).coeffs()])
    else:
        leads = [_Lead(0, 1), _Lead(1, 1)]
        leads, basis = _Basis(polynomial, mod).advance(
            leads, [series, polynomial([-1])], len(terms)
        )
        found = next(
            pair[0] * pow(lead.value, -1, mod)
            for lead, pair in zip(leads, basis, strict=True)
            if lead.rank % 2 == 0 and math.gcd(lead.value, mod) == 1
        )
    order = found.degree()
    if 2 * order > len(terms) or (found * series).truncate(len(terms)).degree() >= order:
        raise ArithmeticError("too few terms to prove a recurrence")
    return Homogeneous([int(-c) for c in reversed(found.coeffs()[:-1])], terms[:order])


def modular_work(dimension: int, mod: int) -> int:
    """What `recurrence_modulo` costs, in the units of `require_work`."""
    bits = mod.bit_length()
    return dimension * 200_000 * (1 + bits // 64) + bits**3 // 1000


class _Lead(NamedTuple):
    """A pair's leading term. That of x^k in Q has the rank 2k; in P, 2k + 1."""

    rank: int
    value: int


class _Basis(NamedTuple):
    polynomial: Callable[[list[int]], Any]
    mod: int

    def advance(
        self, leads: list[_Lead], errors: list[Any], steps: int
    ) -> tuple[list[_Lead], list[list[Any]]]:
        """Clear `steps` more coefficients of the pairs' errors Q S - P, by halves.

        Returns the new pairs: their leading terms, and each as a combination of the old ones.
        """
        errors = [error.truncate(steps) for error in errors]
        if steps <= _BLOCK:
            return self._one_by_one(leads, errors, steps)
        half = steps // 2
        leads, early = self.advance(leads, errors, half)
        errors = [_combined(row, errors).right_shift(half) for row in early]
        leads, late = self.advance(leads, errors, steps - half)
        return leads, [[_combined(row, part) for part in zip(*early, strict=True)] for row in late]

    def _one_by_one(
        self, leads: list[_Lead], errors: list[Any], steps: int
    ) -> tuple[list[_Lead], list[list[Any]]]:
        # One polynomial holds a pair's error and, above it, its combination of the old pairs.
        starts = range(2 * steps, 2 * steps + (steps + 1) * len(leads), steps + 1)
        one = self.polynomial([1])
        pairs = [
            (*lead, error + one.left_shift(start))
            for lead, error, start in zip(leads, errors, starts, strict=True)
        ]
        for step in range(steps):
            pairs = self._pruned(self._cleared(pairs, step))
        rows = [[body.right_shift(at).truncate(steps + 1) for at in starts] for *_, body in pairs]
        return [_Lead(rank, value) for rank, value, _ in pairs], rows

    def _cleared(self, pairs: list[tuple[int, int, Any]], step: int) -> list[tuple[int, int, Any]]:
        """Pairs without an error at x^step. The given ones are in order of rank."""
        mod, cleared = self.mod, []
        # The errors of the lower pairs are the multiples of `ideal`, which is that of `pivot`.
        ideal, pivot = mod, self.polynomial([])
        for rank, value, body in pairs:
            error = int(body[step])
            common = math.gcd(error, ideal)
            times = ideal // common
            if value * times % mod:
                multiple = body * times if times > 1 else body
                cleared.append((rank, value * times % mod, multiple - pivot * (error // common)))
            if times > 1:
                cleared.append((rank + 2, value, body.left_shift(1)))
                ideal, pivot = common, self._bezout(error, body, ideal, pivot)
        return cleared

    def _pruned(self, pairs: list[tuple[int, int, Any]]) -> list[tuple[int, int, Any]]:
        """The pairs that the basis needs, in order: on each side, each lead divides the last."""
        kept: dict[int, tuple[int, int, Any]] = {}
        last: dict[int, tuple[int, int, Any]] = {}
        for rank, value, body in sorted(pairs, key=lambda pair: pair[0]):
            if below := last.get(rank % 2):
                ideal = math.gcd(below[1], self.mod)
                if value % ideal == 0:
                    continue
                if ideal % math.gcd(value, self.mod):
                    raised = below[2].left_shift((rank - below[0]) // 2)
                    body = self._bezout(value, body, below[1], raised)
                    value = math.gcd(value, below[1])
            kept[rank] = last[rank % 2] = rank, value, body
        return list(kept.values())

    def _bezout(self, a: int, first: Any, b: int, second: Any) -> Any:
        """u `first` + v `second`, where u a + v b = gcd(a, b)."""
        common = math.gcd(a, b)
        u = pow(a // common, -1, b // common)
        return first * u + second * ((common - u * a) // b % self.mod)


def _combined(factors: Sequence[Any], polynomials: Sequence[Any]) -> Any:
    first, *others = (a * b for a, b in zip(factors, polynomials, strict=True))
    return sum(others, first)
