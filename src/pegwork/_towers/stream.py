"""Runs of moves in large blocks, each built once and then reused."""

from collections.abc import Callable, Iterator, Sized
from itertools import chain
from typing import Generic, TypeVar

from pegwork._towers.move import Move
from pegwork._towers.plan import Part, Plan, Transfer

Block = TypeVar("Block", bound=Sized)

# Counted in the units of a block's len(), with an allowance for each entry's key.
_CACHE_SIZE = 24 << 20
_ENTRY_SIZE = 200
_MOVES_IN_A_TUPLE = 1 << 10


class Cache(dict[Part, Block]):
    """Blocks by part, up to a size: on many pegs there are too many transfers to keep them all."""

    def __init__(self, size: int) -> None:
        self._size = self._room = size

    def keep(self, part: Part, block: Block) -> Block:
        if self._room < 0:
            self.clear()
            self._room = self._size
        self[part] = block
        self._room -= len(block) + _ENTRY_SIZE
        return block


class Blocks(Generic[Block]):
    """Renders a plan in blocks of at most `most` moves: bytes, say, or tuples of moves.

    `single` renders one move, and `join` concatenates blocks.
    """

    def __init__(
        self,
        plan: Plan,
        single: Callable[[Move], Block],
        join: Callable[[list[Block]], Block],
        most: int,
        backward: bool = False,
    ) -> None:
        self._plan, self._single, self._join, self._most = plan, single, join, most
        self._direction = -1 if backward else 1
        self._cache = Cache[Block](_CACHE_SIZE)

    def run(self, step: int, count: int) -> Iterator[Block]:
        """The `count` moves after `step`; or, backward, those up to it."""
        plan = self._plan
        for outer in plan.parts_after(step) if self._direction > 0 else plan.parts_before(step):
            pending = [outer]
            while pending:
                if not count:
                    return
                part = pending.pop()
                room = min(self._most, count)
                if isinstance(part, Move):
                    length = 1
                # A transfer has a move for each disk, which spares computing most huge lengths.
                elif part.disks > room or (length := plan.length(part)) > room:
                    pending += plan.scheme.expand(part)[:: -self._direction]
                    continue
                yield self._block(part)
                count -= length

    def _block(self, part: Part) -> Block:
        if (block := self._cache.get(part)) is not None:
            return block
        block = self._single(part) if isinstance(part, Move) else self._build(part)
        return self._cache.keep(part, block)

    def _build(self, transfer: Transfer) -> Block:
        # Recursion is safe here: a short transfer is only a few dozen levels deep.
        parts = self._plan.scheme.expand(transfer)[:: self._direction]
        return self._join([self._block(part) for part in parts])


def moves_from(plan: Plan, step: int, count: int, backward: bool = False) -> Iterator[Move]:
    """`Blocks.run`, a move at a time."""
    blocks = Blocks[tuple[Move, ...]](
        plan, lambda move: (move,), lambda parts: sum(parts, ()), _MOVES_IN_A_TUPLE, backward
    )
    return chain.from_iterable(blocks.run(step, count))
