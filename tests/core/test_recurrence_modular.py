import random

import pytest

from pegwork._core.recurrence.modular import recurrence_modulo


@pytest.mark.parametrize("mod", [2, 4, 6, 36, 720, 3**5, 10**9, 2**64, 30**20, 101 * 103])
def test_a_recurrence_modulo_any_number_holds_far_past_its_terms(mod):
    pick = random.Random(mod)
    for _ in range(25):
        # Zero divisors everywhere, so that no step can count on dividing.
        size, values = pick.choice([1, 2, 5, 17, 40]), [0, 0, 1, 2, 3, 4, 6, 10, 101, 2**30]
        coefficients = pick.choices(values, k=size)
        terms = [value % mod for value in pick.choices(values, k=size)]
        while len(terms) < 5 * size:
            terms.append(sum(c * terms[-lag] for lag, c in enumerate(coefficients, 1)) % mod)
        found = recurrence_modulo(terms[: 2 * size], mod)
        assert len(found.coefficients) <= size
        assert found.terms(5 * size, mod) == terms
        assert found.residue(5 * size - 1, mod) == terms[-1]


@pytest.mark.parametrize("mod", [7, 8])
def test_terms_that_prove_nothing_are_refused(mod):
    with pytest.raises(ArithmeticError):
        recurrence_modulo([0, 0, 0, 0, 0, 1], mod)
