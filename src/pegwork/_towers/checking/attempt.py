"""A list that may be the answer: it is played only if it is chosen, or too long to hold."""

from pegwork._towers.checking.game import Game
from pegwork._towers.checking.yardstick import Yardstick
from pegwork._towers.notation.listing import Batch, Listing
from pegwork._towers.notation.spelling import Written, is_number, written
from pegwork._towers.plan import Plan, Weight
from pegwork._towers.position import Position

HELPING = 1 << 15
_MOST_BATCHES = 1 << 12
# Other letters for three pegs, by place and by purpose.
_ALPHABETS = {
    **dict.fromkeys(("XYZ", "PQR", "LMR", "LCR"), ("A", "B", "C")),
    **dict.fromkeys(("SAD", "SAT", "SHD"), ("source", "spare", "target")),
}


class Attempt(Listing):
    """Has one game, or one for each peg numbering while the moves do not settle that."""

    def __init__(self, yardstick: Yardstick, first_peg: int | None, most: int | None) -> None:
        super().__init__()
        self._yardstick, self._first_peg, self._most = yardstick, first_peg, most
        self._games: list[Game] = []
        self._batches: list[Batch] = []
        self._held = 0
        self._counts_steps = False
        self._names: dict[str | None, str] = {}

    def take(self, batch: Batch) -> None:
        if len(self._games) == 1 and self._games[0].fault:
            return
        self._batches.append(batch)
        self._held += len(batch.moves)
        if self._held >= HELPING or len(self._batches) >= _MOST_BATCHES:
            self.games()

    def games(self) -> list[Game]:
        """The games, with every move so far played."""
        moves: list[Written] = []
        for batch in self._batches:
            moves += batch.moves
        if not self._games:
            self._counts_steps = self._numbers_are_steps(moves)
            self._names = self._other_alphabet(moves)
            self._games = [Game(self._yardstick, n, self._most) for n in self._numberings(moves)]
        elif len(self._games) > 1 and (first_peg := self._settled(moves)) is not None:
            self._games = [self._games[first_peg]]
        if self._counts_steps:
            moves = [written(None, move.source, move.target) for move in moves]
        if self._names:
            moves = list(map(self._renamed, moves))
        for game in self._games:
            game.play(moves, self._locate)
        self._batches, self._held = [], 0
        return self._games

    def follows(self, plan: Plan, step: int) -> bool:
        """Whether the list so far is `step` moves that lead where those of `plan` do."""
        if self.length != step or self.unreadable:
            return False
        wanted = plan.position_after(step), (plan.cost_until(step), step)
        return all((game.position, game.spent) == wanted for game in self.games())

    def leap(self, position: Position, spent: Weight) -> None:
        """Take it that the list goes on along a best solution, as far as `position`."""
        for game in self.games():
            game.leap(position, spent)
        self.length = spent.moves

    def _locate(self, index: int) -> tuple[int | None, str]:
        for batch in self._batches:
            if index < len(batch.moves):
                break
            index -= len(batch.moves)
        return batch.line_of(index), batch.text_of(index)

    def _numberings(self, moves: list[Written]) -> tuple[int, ...]:
        first_peg = self._settled(moves) if self._first_peg is None else self._first_peg
        if first_peg is not None:
            return (first_peg,)
        return (0, 1) if any(is_number(move.target) for move in set(moves)) else (1,)

    def _settled(self, moves: list[Written]) -> int | None:
        """The first peg 0 shows a count from 0, and the first peg K of K a count from 1."""
        telling = {"0": 0, str(self._yardstick.start.pegs): 1}
        for move in moves:
            if move.source in telling or move.target in telling:
                return telling[move.source if move.source in telling else move.target]
        return None

    def _other_alphabet(self, moves: list[Written]) -> dict[str | None, str]:
        """What the letters stand for, if the moves use just those of another alphabet."""
        if not moves or self._yardstick.start.pegs != 3 or is_number(moves[0].target):
            return {}
        used = {name for move in set(moves) for name in (move.source, move.target) if name}
        for letters, names in _ALPHABETS.items():
            if used == set(letters):
                return dict(zip(letters, names, strict=True))
        return {}

    def _renamed(self, move: Written) -> Written:
        source, target = self._names.get(move.source), self._names.get(move.target)
        return written(move.disk, source or move.source, target or move.target, move.form)

    def _numbers_are_steps(self, moves: list[Written]) -> bool:
        """Whether numbers that could be disks count 1, 2, 3, ... for too long to be disks."""
        forms = ("label",) if self.is_bracketed else ("label", "loose")
        if not moves or moves[0].form not in forms:
            return False
        least = 3 if moves[0].form == "label" else max(self._yardstick.start.disks, 3) + 1
        counting = enumerate(moves, 0 if moves[0].disk == 0 else 1)
        return len(moves) >= least and all(move.disk == number for number, move in counting)
