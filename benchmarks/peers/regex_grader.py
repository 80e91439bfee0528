"""The throw-away grader: find triples with one regular expression, and simulate them."""

import json
import re
import sys

TRIPLE = re.compile(r"\[\s*(\d+)\s*,\s*(\d+)\s*,\s*(\d+)\s*\]")


def solved(disks, answer):
    stacks = [list(range(disks, 0, -1)), [], []]
    for triple in TRIPLE.findall(answer):
        disk, source, target = map(int, triple)
        here, there = stacks[source], stacks[target]
        if not here or here[-1] != disk or (there and there[-1] <= disk):
            return False
        there.append(here.pop())
    return len(stacks[2]) == disks


with open(sys.argv[1]) as file:
    for line in file:
        row = json.loads(line)
        print(json.dumps({"verdict": {"solved": solved(row["disks"], row["answer"])}}))
