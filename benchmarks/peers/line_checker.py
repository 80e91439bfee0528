"""A plain loop over "from to" lines. Usage: N FILE. Prints the number of legal moves."""

import sys


def main(disks, path):
    stacks, legal = [list(range(disks, 0, -1)), [], []], 0
    with open(path) as file:
        for line in file:
            source, target = line.split()
            here, there = stacks[int(source) - 1], stacks[int(target) - 1]
            if not here or (there and there[-1] < here[-1]):
                break
            there.append(here.pop())
            legal += 1
    print(legal)


main(int(sys.argv[1]), sys.argv[2])
