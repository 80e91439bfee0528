"""How a long job reports that it is getting on."""

from collections.abc import Callable
from typing import TypeAlias

# Called now and then with the work done so far and, where it is known, the total.
Progress: TypeAlias = Callable[[int, int | None], None]
