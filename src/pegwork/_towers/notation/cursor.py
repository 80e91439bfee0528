"""A place in the text, and the fast way through moves whose spelling has been seen before."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache

from pegwork._towers.notation.listing import Batch
from pegwork._towers.notation.spelling import Written

# No single thing that a reader looks at is longer; a longer line is read in pieces.
REACH = 1 << 12
_LONGEST_KNOWN = 200
_MOST_KNOWN = 1 << 13
_FIRST_STRIDE, _LONGEST_STRIDE = 1 << 11, 1 << 16


@lru_cache(maxsize=16)
def known_spellings(*context: Hashable) -> dict[str, Written]:
    """The texts that were read as one move in this context, in any answer so far."""
    return {}


def remember(known: dict[str, Written], text: str, move: Written) -> None:
    if len(known) >= _MOST_KNOWN:
        known.clear()
    if len(text) <= _LONGEST_KNOWN:
        known[text] = move


class Cursor:
    """Readers look at `text` from `at`, which is on `line`, and never past `end`."""

    def __init__(self) -> None:
        self.text = ""
        self.at = self.end = 0
        self.line = 1
        self._stride = _FIRST_STRIDE

    def advance(self, to: int) -> None:
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def take_lines(self, read: Callable[[str, int], Written | None]) -> Batch | None:
        """Pass over lines while `read` finds a move in each, given it and how many came before."""
        text, batch = self.text, Batch([], [], self.line, "\n")
        moves, texts, at = batch.moves, batch.texts, self.at
        while (stop := text.find("\n", at, min(at + REACH, self.end))) > at:
            if (move := read(line := text[at:stop], len(moves))) is None:
                break
            moves.append(move)
            texts.append(line)
            at = stop + 1
        self.at, self.line = at, self.line + len(moves)
        return batch if moves else None

    def take_known(self, known: dict[str, Written], closer: str) -> Batch | None:
        """Pass over as many known texts as come next, each ended by `closer`, at the speed of C."""
        text, at = self.text, self.at
        first = text.find(closer, at, min(at + _LONGEST_KNOWN + 1, self.end))
        if first < 0 or text[at:first] not in known:
            return None
        stop = text.rfind(closer, first, min(first + self._stride, self.end))
        texts = text[at:stop].split(closer)
        moves: list[Written] = []
        with suppress(KeyError):
            moves.extend(map(known.__getitem__, texts))
        if not moves:  # another thread has just emptied `known`
            return None
        if len(moves) < len(texts):
            del texts[len(moves) :]
            stop = at + sum(map(len, texts)) + len(texts) - 1
        # The stride follows the luck, so that little is split in vain.
        self._stride = min(4 * (stop + 1 - at), _LONGEST_STRIDE)
        batch = Batch(moves, texts, self.line, closer)
        self.line += len(moves) if closer == "\n" else text.count("\n", at, stop)
        self.at = stop + 1
        return batch
