"""`pegwork hanoi check`."""

import sys
from contextlib import nullcontext

from pegwork._cli.hanoi_options import add_puzzle, puzzle_from, search_budget
from pegwork._cli.output import say, say_json, warn
from pegwork._cli.verbs import Arguments, Parser, Verb, add_json, any_text
from pegwork._core.files import open_to_read


def _add_options(parser: Parser) -> None:
    add_puzzle(parser)
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="the answer; default: standard input"
    )
    parser.add_argument(
        "--first-peg", type=int, choices=(0, 1), help="how numbered pegs count; default: inferred"
    )
    parser.add_argument("--optimal", action="store_true", help="exit 0 only for a best solution")
    parser.add_argument("--strict", action="store_true", help="take only a clean list of moves")
    parser.add_argument(
        "--format", type=any_text, metavar="F", help="read only this format or template of solve"
    )
    add_json(parser)


def _check(arguments: Arguments) -> int:
    from pegwork._towers.checking.check import check

    puzzle = puzzle_from(arguments)
    if arguments.file == "-" and sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        warn(f"type or paste the moves, and end with {end}")
    with (
        nullcontext(sys.stdin.buffer)
        if arguments.file == "-"
        else open_to_read(arguments.file) as file,
        search_budget(arguments) as budget,
    ):
        verdict = check(
            puzzle,
            file,
            first_peg=arguments.first_peg,
            format=arguments.format,
            strict=arguments.strict,
            budget=budget,
        )
    if arguments.json:
        say_json(verdict.to_json())
    else:
        say(str(verdict))
    return 0 if verdict.outcome == "optimal" or (verdict.solved and not arguments.optimal) else 1


VERBS = {
    "check": Verb(
        "judge someone's moves, as they were written",
        (
            "pegwork hanoi check 3 answer.txt",
            "python mine.py | pegwork hanoi check 10 --optimal",
            "pegwork hanoi check 5 reply.md --allow cyclic --first-peg 0 --json",
        ),
        _add_options,
        _check,
    )
}
