"""How fast a sequence of counts grows.

No count is negative, so by Pringsheim's theorem the root of largest modulus is real and positive.
To its right the polynomial and all its derivatives are positive, and Newton's method walks
straight down to it.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

_SHORT = 16
_COARSE_BITS = 9


def growth_bound(coefficients: Sequence[int]) -> int:
    """Fujiwara's bound, as a power of two: no root has a modulus above 2 to this power."""
    return 1 + max((-(-c.bit_length() // lag) for lag, c in enumerate(coefficients, 1)), default=0)


@lru_cache(maxsize=8)
def growth_rate(coefficients: tuple[int, ...]) -> float:
    """The largest root of x^d - c[0] x^(d-1) - ... - c[d-1], to the precision of a float."""
    from decimal import MAX_EMAX, Context, Decimal, localcontext

    if not coefficients:
        return 0.0
    polynomial = [1, *(-c for c in coefficients)]
    above: float = 2 ** growth_bound(coefficients)
    if len(coefficients) > _SHORT:
        polynomial, above = _narrowed(polynomial, growth_bound(coefficients))
    degree = len(polynomial) - 1
    # Dimitrov's theorem: if all roots lie below this, they are roots of unity.
    least = Decimal(2 ** (1 / (4 * degree)))
    # Enough digits for what cancels in the sum, and for a root of any multiplicity up to _SHORT.
    with localcontext(Context(prec=2 * degree + 25 * _SHORT, Emax=MAX_EMAX)):
        exact, short, x = list(map(Decimal, polynomial)), Context(prec=25), Decimal(above)
        while x >= least:
            value = slope = Decimal(0)
            for c in exact:
                value, slope = value * x + c, slope * x + value
            if value * 10**20 <= slope * x:
                return float(x)
            x = short.subtract(x, value / slope)
    return 1.0


def _narrowed(polynomial: list[int], bound_bits: int) -> tuple[list[int], float]:
    """The polynomial without repeated roots, and a number just above the largest root."""
    from flint import fmpz_poly

    whole = fmpz_poly(polynomial[::-1])
    simple = [int(c) for c in reversed((whole // whole.gcd(whole.derivative())).coeffs())]
    scaled = fmpz_poly([c << (_COARSE_BITS * lag) for lag, c in enumerate(simple)][::-1])
    low, high = 0, 1 << (bound_bits + _COARSE_BITS)
    while high - low > 1:
        middle = (low + high) // 2
        if all(c > 0 for c in scaled(fmpz_poly([middle, 1])).coeffs()):
            high = middle
        else:
            low = middle
    return simple, math.ldexp(high, -_COARSE_BITS)
