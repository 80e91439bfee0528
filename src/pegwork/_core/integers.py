"""Huge integers to and from decimal text.

Python's own conversions are quadratic and refuse more than 4,300 digits, a limit that a library
must leave alone. Every number that can be large goes through this module, in messages too.
"""

import math
import operator
from typing import SupportsIndex, cast

from pegwork._core.errors import InputError
from pegwork._core.text import quoted

# Below the lowest limit that an interpreter can be given, 640 digits.
_NATIVE_DIGITS = 600
_NATIVE_BITS = 1990
_BRIEF_DIGITS = 30


def to_digits(number: int) -> str:
    """`str(number)` at any size, in nearly linear time."""
    if number.bit_length() <= _NATIVE_BITS:
        return str(number)
    from flint import fmpz

    return str(fmpz(number))


def from_digits(digits: str) -> int:
    """`int(digits)` at any size, for a string of ASCII digits."""
    if len(digits) <= _NATIVE_DIGITS:
        return int(digits)
    from flint import fmpz

    return int(fmpz(digits))


def brief(number: int) -> str:
    """A number for people: in full with separators while it is short, else `about 1.07e301`."""
    return f"{number:,}" if abs(number) < 10**_BRIEF_DIGITS else f"about {rounded(number)}"


def rounded(number: int) -> str:
    """Three figures of a number other than 0, at any size: `1.07e301`."""
    exponent, fraction = divmod(math.log10(abs(number)), 1)
    mantissa, _, carry = f"{10**fraction:.2e}".partition("e")
    return f"{'-' if number < 0 else ''}{mantissa}e{int(exponent) + int(carry)}"


def counted(number: int, noun: str) -> str:
    """`1 move`, `1,023 moves`."""
    return f"{brief(number)} {noun}{'' if number == 1 else 's'}"


def whole(value: object, what: str, least: int | None = 0) -> int:
    """Check that a caller's `value` is an integer of at least `least`; `what` names it."""
    # Not isinstance(value, SupportsIndex), which is slow enough to show in a profile of grading.
    if isinstance(value, bool) or not hasattr(type(value), "__index__"):
        raise InputError(f"{what} must be a whole number, not {described(value)}")
    number = operator.index(cast("SupportsIndex", value))
    if least is not None and number < least:
        raise InputError(f"{what} must be {least} or more, not {brief(number)}")
    return number


def described(value: object) -> str:
    """Any value that a caller passed, short and safe enough for a message."""
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, bool | float | None):
        return repr(value)
    return brief(value) if isinstance(value, int) else f"a {type(value).__name__}"
