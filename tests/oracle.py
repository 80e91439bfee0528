"""Brute force: plain simulation and search. It shares nothing with the package.

A position is a tuple of stacks, each bottom first. A move is (disk, source, target). `prices` maps
each allowed (source, target) to its cost.
"""

import heapq
from itertools import permutations, product


def tower(disks, peg, pegs=3):
    return tuple(tuple(range(disks, 0, -1)) if p == peg else () for p in range(pegs))


def positions(disks, pegs=3):
    for homes in product(range(pegs), repeat=disks):
        yield stacked(homes, pegs)


def stacked(homes, pegs=3):
    """The position with disk d on peg homes[d - 1]."""
    disks = range(len(homes), 0, -1)
    return tuple(tuple(d for d in disks if homes[d - 1] == peg) for peg in range(pegs))


def any_move(pegs=3):
    return dict.fromkeys(permutations(range(pegs), 2), 1)


def legal_moves(position, prices):
    for source, target in prices:
        here, there = position[source], position[target]
        if here and (not there or here[-1] < there[-1]):
            yield here[-1], source, target


def play(position, move):
    disk, source, target = move
    stacks = list(position)
    stacks[source] = stacks[source][:-1]
    stacks[target] = (*stacks[target], disk)
    return tuple(stacks)


def replay(start, moves, prices):
    """Every position along the way, the start too. Each move must be legal."""
    seen = [start]
    for move in moves:
        assert tuple(move) in legal_moves(seen[-1], prices), (move, seen[-1])
        seen.append(play(seen[-1], move))
    return seen


def dijkstra(start, prices):
    """The least (cost, moves) from `start` to each position that it reaches."""
    best, queue = {}, [(0, 0, start)]
    while queue:
        cost, moves, position = heapq.heappop(queue)
        if position in best:
            continue
        best[position] = cost, moves
        for move in legal_moves(position, prices):
            heapq.heappush(queue, (cost + prices[move[1:]], moves + 1, play(position, move)))
    return best


def dijkstra_to(goal, prices):
    """The least (cost, moves) to `goal` from each position that reaches it."""
    return dijkstra(goal, {(target, source): cost for (source, target), cost in prices.items()})


def classic_moves(disks, source=0, target=2):
    if disks:
        spare = 3 - source - target
        yield from classic_moves(disks - 1, source, spare)
        yield disks, source, target
        yield from classic_moves(disks - 1, spare, target)


def priority_moves(disks, order, start=0):
    """Play the first legal (source, target) of `order`, never the same disk twice running."""
    position, moves = tower(disks, start), []
    ends = [tower(disks, peg) for peg in range(3) if peg != start]
    while position not in ends:
        last_disk = moves[-1][0] if moves else None
        moves.append(next(move for move in legal_moves(position, order) if move[0] != last_disk))
        position = play(position, moves[-1])
    return moves


def best_moves(position, prices, left):
    """The moves that begin a best solution, given the result of `dijkstra_to`."""
    cost, moves = left[position]
    return [
        move
        for move in legal_moves(position, prices)
        if left.get(play(position, move)) == (cost - prices[move[1:]], moves - 1)
    ]


def tower_weights(disks, prices):
    """The least (cost, moves) between full towers on three connected pegs: the textbook table."""
    pairs = list(permutations(range(3), 2))
    best = dict.fromkeys(pairs, (0, 0))
    for _ in range(disks):
        below, best = best, {}
        for s, t in pairs:
            o, ways = 3 - s - t, []
            if (s, t) in prices:
                ways.append([below[s, o], (prices[s, t], 1), below[o, t]])
            if (s, o) in prices and (o, t) in prices:
                ways.append(
                    [below[s, t], (prices[s, o] + prices[o, t], 2), below[t, s], below[s, t]]
                )
            best[s, t] = min(tuple(map(sum, zip(*way, strict=True))) for way in ways)
    return best


def frame_stewart(disks, pegs):
    """The counts for 0 to `disks` disks, by trying every split."""
    counts = [2**n - 1 for n in range(disks + 1)]
    for _ in range(pegs - 3):
        fewer, counts = counts, [0]
        for n in range(1, disks + 1):
            counts.append(min(2 * counts[top] + fewer[n - top] for top in range(n)))
    return counts
