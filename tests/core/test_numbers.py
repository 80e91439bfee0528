import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pegwork import InputError, TooLarge
from pegwork._core.integers import brief, from_digits, to_digits
from pegwork._core.numerals import parse_number, parse_size


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((t, 10**9 + 7) for t in ("1000000007", "1_000_000_007", "1,000,000,007", "1e9+7")),
        *((t, 10**18) for t in ("10^18", "10**18", " 1E18 ", "1e+18", "10 ^ 18")),
        ("2^63-1", 2**63 - 1),
        ("2^3^2", 512),
        ("2*3^4-1", 161),
        ("(3^4-1)*2", 160),
        ("1.50e3", 1500),
        ("1e23", 10**23),
        ("-2^2", -4),
        ("1^(10^100)", 1),
        ("0^0", 1),
    ],
)
def test_spellings(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    "text",
    ["", "2.5", "1.000", "1,00", "1e-3", "1.25e1", "2^(0-1)", "0x10", "1 2", "(1", "٣", "(" * 999],
)
def test_what_is_no_whole_number(text):
    with pytest.raises(InputError, match="not a whole number"):
        parse_number(text)


@pytest.mark.parametrize("text", ["9^9^9^9", "1e99999999999", "2^10^400", "2^3e7*2^3e7"])
def test_a_number_too_large_to_hold(text):
    with pytest.raises(TooLarge):
        parse_number(text)


@given(st.text("0123456789+-*^e.,_() ", max_size=8))
def test_any_text_gives_a_number_or_our_error(text):
    try:
        assert isinstance(parse_number(text), int)
    except (InputError, TooLarge) as error:
        assert text in str(error)


@pytest.mark.parametrize(
    ("text", "size"), [("500M", 500 << 20), ("1.5 gb", 3 << 29), ("2GiB", 2 << 30), ("1e6", 10**6)]
)
def test_sizes(text, size):
    assert parse_size(text) == size


def test_digits_past_the_interpreters_limit():
    limit = sys.get_int_max_str_digits()
    assert to_digits(10**9000 - 1) == "9" * 9000
    assert from_digits("1" + "0" * 9000) == 10**9000
    assert sys.get_int_max_str_digits() == limit


def test_brief():
    assert [brief(n) for n in (1023, 2**1000, 1 - 10**9000)] == [
        "1,023",
        "about 1.07e301",
        "about -1.00e9000",
    ]
