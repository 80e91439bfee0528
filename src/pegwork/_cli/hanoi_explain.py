"""`pegwork hanoi explain`."""

from pegwork._cli.explanation import add_formats, write_explanation
from pegwork._cli.hanoi_options import add_puzzle, puzzle_from, search_budget
from pegwork._cli.verbs import Arguments, Parser, Verb


def _options(parser: Parser) -> None:
    add_puzzle(parser)
    add_formats(parser)


def _explain(arguments: Arguments) -> None:
    from pegwork._show.explain.towers import explain_towers

    puzzle = puzzle_from(arguments)
    with search_budget(arguments) as budget:
        explanation = explain_towers(puzzle, budget)
    write_explanation(explanation, arguments)


VERBS = {
    "explain": Verb(
        "show why the count is what it is",
        (
            "pegwork hanoi explain 5",
            "pegwork hanoi explain 10^6 --allow cyclic",
            'pegwork hanoi explain 8 --cost "AC=100" --format latex -o handout.tex',
        ),
        _options,
        _explain,
    )
}
