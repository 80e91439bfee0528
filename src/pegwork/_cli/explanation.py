"""The output options that `explain` has in both puzzles."""

from typing import TYPE_CHECKING

from pegwork._cli import verbs
from pegwork._cli.output import write_blocks
from pegwork._cli.verbs import Arguments, Parser

if TYPE_CHECKING:
    from pegwork._show.explain.explanation import Explanation

_FORMAT_OF_ENDING = {"md": "markdown", "tex": "latex", "json": "json"}


def add_formats(parser: Parser) -> None:
    """Add `--format`, `--json` and `-o`; `write_explanation` reads them back."""
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--format",
        choices=("text", "markdown", "latex"),
        help="default: text, unless the file of -o ends in .md, .tex or .json",
    )
    either.add_argument("--json", action="store_true", help="print one JSON object")
    verbs.add_output(parser)


def write_explanation(explanation: "Explanation", arguments: Arguments) -> None:
    ending = (arguments.output or "").partition(".")[2].rpartition(".")[2].lower()
    kind = "json" if arguments.json else arguments.format or _FORMAT_OF_ENDING.get(ending)
    if kind == "json":
        import json

        text = json.dumps(explanation.to_json())
    elif kind == "markdown":
        text = explanation.markdown()
    else:
        text = explanation.latex() if kind == "latex" else str(explanation)
    write_blocks([f"{text}\n".encode()], arguments.output)
