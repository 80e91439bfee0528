"""Linear recurrences: proved from their first terms, evaluated far away, and written out."""

from pegwork._core.recurrence.proof import prove_recurrence
from pegwork._core.recurrence.value import Recurrence

__all__ = ["Recurrence", "prove_recurrence"]
