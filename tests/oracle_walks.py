"""Walks by brute force. Nothing here comes from the package."""

LEAPS = {"knight": (1, 2), "camel": (1, 3), "zebra": (2, 3), "wazir": (0, 1)}


def piece_moves(rows, piece, stay=False):
    """For each key of a pad, given as rows of names with "." for a gap, the keys one move away."""
    cells = {(x, y): key for y, row in enumerate(rows) for x, key in enumerate(row) if key != "."}

    def can_move(x, y, dx, dy):
        short, long = sorted((abs(dx), abs(dy)))
        if long == 0 and stay:
            return True
        if piece == "king":
            return long == 1
        if piece not in ("rook", "bishop", "queen"):
            return [short, long] == sorted(LEAPS.get(piece) or map(int, piece.split(",")))
        straight, diagonal = short == 0 and piece != "bishop", short == long and piece != "rook"
        between = ((x + dx * k // long, y + dy * k // long) for k in range(1, long))
        return long > 0 and (straight or diagonal) and all(cell in cells for cell in between)

    return {
        key: [other for (u, v), other in cells.items() if can_move(x, y, u - x, v - y)]
        for (x, y), key in cells.items()
    }


def all_walks(moves, length, start=None, end=None):
    """Every walk as a tuple of keys, sorted."""
    walks = [(key,) for key in start or moves]
    for _ in range(length - 1):
        walks = [(*walk, key) for walk in walks for key in set(moves[walk[-1]])]
    return sorted(walk for walk in walks if walk[-1] in (end or moves))


def walks_by_last_key(moves, length, start=None, end=None, mod=None):
    """The number of walks that end on each key, one key press at a time."""
    counts = {key: int(key in (start or moves)) for key in moves}
    for _ in range(length - 1):
        following = dict.fromkeys(moves, 0)
        for key, count in counts.items():
            for other in set(moves[key]):
                following[other] += count % mod if mod else count
        counts = following
    counts = {key: count if key in (end or moves) else 0 for key, count in counts.items()}
    return {key: count % mod if mod else count for key, count in counts.items()}


def walks_by_matrix_power(moves, length, mod):
    """The number of all walks modulo `mod`, by squaring the adjacency matrix."""
    matrix = [[int(other in moves[key]) for other in moves] for key in moves]
    vector, steps = [1] * len(moves), length - 1

    def dot(left, right):
        return sum(a * b for a, b in zip(left, right, strict=True)) % mod

    while steps:
        if steps % 2:
            vector = [dot(row, vector) for row in matrix]
        columns = list(zip(*matrix, strict=True))
        matrix = [[dot(row, column) for column in columns] for row in matrix]
        steps //= 2
    return sum(vector) % mod
