"""Boards without places: a list of edges, or a mapping from a node to its successors."""

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, Protocol

from pegwork._core.errors import InputError
from pegwork._core.integers import described
from pegwork._core.text import quoted
from pegwork._walks.board import Board, admit, name_of, sorted_names
from pegwork._walks.pads import spreadsheet_rows

_HEADERS = (["from", "to"], ["source", "target"], ["src", "dst"])
_TAG = re.compile(r"#\w+")


class Adjacency(Protocol):
    """A mapping from a node to its successors. A networkx graph is one."""

    def __iter__(self) -> Iterator[Any]: ...

    def __getitem__(self, node: Any, /) -> Iterable[Hashable]: ...


def read_graph(text: str) -> Board:
    """The board with one directed edge `from to` a line."""
    admit(0, text.count("\n"))
    lines = text.split("\n")
    bare = ["" if line.startswith("# ") else line for line in lines]
    table = spreadsheet_rows(bare, least=1) or [[]] * len(lines)
    edges, remarks = [], []
    for number, (line, cells) in enumerate(zip(lines, table, strict=False), 1):
        words = [cell for cell in cells if cell] if cells else line.split()
        if len(words) == 3:  # an arrow, or the empty attributes that networkx writes
            words = words[::2] if words[1] in ("->", "→") else words[: 3 - (words[2] == "{}")]
        if words and words[0].startswith("#"):
            remarks.append(words)
        elif len(words) == 2:
            edges.append(words)
        elif words:
            raise InputError(
                f"line {number} of the graph, {quoted(line)}, is not an edge; "
                "write two keys a line, like 'a b'"
            )
    edges = _without_header(edges)
    edges += _edges_among(remarks, {name for edge in edges for name in edge})
    following: dict[str, list[str]] = {}
    for source, target in edges:
        following.setdefault(source, []).append(target)
    return from_mapping(following)


def _edges_among(remarks: list[list[str]], known: set[str]) -> list[list[str]]:
    """The lines that begin with # and yet are edges, unlike `# title` and the switched-off `#a b`.

    They lead from a known key, from one #tag to another, or from a phone's # to a key like it.
    """
    pairs = [words for words in remarks if len(words) == 2]
    known = known.union(*(pair for pair in pairs if all(map(_TAG.fullmatch, pair))))
    is_phone = all(len(name) == 1 for name in known)
    return [
        [source, target]
        for source, target in pairs
        if source in known or (is_phone and source == "#" and target in known)
    ]


def _without_header(edges: list[list[str]]) -> list[list[str]]:
    """The edges after a first line such as `from,to`, turned round if it says `to,from`."""
    if len(edges) > 1 and not any(name in edges[0] for edge in edges[1:] for name in edge):
        for way in (1, -1):
            if [word.lower() for word in edges[0][::way]] in _HEADERS:
                return [edge[::way] for edge in edges[1:]]
    return edges


def from_mapping(graph: Adjacency) -> Board:
    """The board of a mapping. A node that is only ever a successor is a key too."""
    following = {}
    for node in graph:
        try:
            following[node] = set(graph[node])
        except (TypeError, LookupError):
            raise InputError(
                f"the graph must map each node to its successors, like {{'a': ['b', 'c']}}, "
                f"and does not for {quoted(name_of(node))}"
            ) from None
    nodes = set(following).union(*following.values())
    if not nodes:
        raise InputError("the graph has no keys; write one edge a line, like 'a b'")
    admit(len(nodes), sum(map(len, following.values())))
    named: dict[str, Hashable] = {}
    for node in nodes:
        if named.setdefault(name := name_of(node), node) is not node:
            raise InputError(f"two nodes of the graph are both named {described(name)}; rename one")
    keys = sorted_names(named)
    index_of = {named[name]: index for index, name in enumerate(keys)}
    successors = (sorted(map(index_of.__getitem__, following.get(node, ()))) for node in index_of)
    return Board(keys, successors)
