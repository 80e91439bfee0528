import html
import json
import re

import pytest
from markdown_it import MarkdownIt

from pegwork import dial

from oracle import piece_moves, walks_by_last_key

PHONE = piece_moves(["123", "456", "789", ".0."], "knight")
HOSTILE = ["</script><b>", r"\input{x}%", "$a_b^c$", "[x](y)", "*|*", "`&amp;`", "#", "~~a~~"]


def test_the_knight(cli):
    text = cli("dial explain").out
    for line in ("4: 0 3 9", "5: (none)", "a(n) = 6a(n-2) - 4a(n-4) for n >= 6", "14912"):
        assert line in text
    assert "/(1 - 6x^2 + 4x^4)" in text
    assert f"{(3 + 5**0.5) ** 0.5:.12g}" in text
    assert text == f"{dial.explain()}\n"


@pytest.mark.parametrize(("length", "rows"), [(3, [1, 2, 3]), (99, [*range(1, 11), 99])])
def test_the_table(cli, length, rows):
    table = cli("dial explain --json --start 1,2 --end 0,6,7", length).json["table"]
    assert [row["length"] for row in table] == rows
    for row in table:
        counts = walks_by_last_key(PHONE, row["length"], "12", "067")
        assert row["by_key"] == {key: str(count) for key, count in counts.items()}
        assert row["count"] == str(sum(counts.values()))


def test_large_questions_stay_readable():
    text = str(dial.explain(10**18, pad="30x30"))
    assert "too large" in text
    assert len(text.splitlines()) < 70
    assert max(map(len, text.splitlines())) <= 90


def test_a_recurrence_past_the_limit_is_not_guessed():
    explanation = dial.explain(2, pad="100x101", start="a2", end="c1")
    assert explanation.recurrence is explanation.to_json()["recurrence"] is None
    assert "None is proved" in str(explanation)


def test_growth_in_words():
    assert "none has 3 keys or more" in str(dial.explain(graph={"a": "b"}))
    assert "polynomial" in str(dial.explain(graph={"a": "ab", "b": "b"}))


@pytest.mark.parametrize("key", HOSTILE)
def test_keys_stay_text_in_markdown(key):
    markdown = dial.explain(graph={key: [key]})._repr_markdown_()
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)
    assert f"<li>{html.escape(key)}: {html.escape(key)}</li>" in page
    assert f">{html.escape(key)}</th>" in page
    assert "$" not in re.sub(r"(?m)^\$\$.*\$\$$", "", markdown)


def test_keys_stay_text_in_latex():
    latex = dial.explain(graph=dict.fromkeys(HOSTILE, HOSTILE)).latex()
    assert r"\textbackslash{}input\{x\}\%" in latex
    assert r"\textless{}/script\textgreater{}" in latex
    assert r"\$a\_b\textasciicircum{}c\$" in latex
    assert r"\input" not in latex
    assert not re.search(r"(?<!\\)[%#]", latex)


def test_the_format_follows_the_option_or_the_file(cli, tmp_path):
    explanation = dial.explain()
    assert cli("dial explain --format markdown").out == f"{explanation.markdown()}\n"
    assert cli("dial explain --format latex --json").code == 2
    for name in ("a.tex", "a.json"):
        cli("dial explain -o", tmp_path / name)
    assert (tmp_path / "a.tex").read_text() == f"{explanation.latex()}\n"
    assert json.loads((tmp_path / "a.json").read_text()) == explanation.to_json()


def test_the_king_on_the_phone_has_every_key_in_its_table(cli):
    table = cli("dial explain --piece king").out.partition("by last key\n")[2]
    assert sorted(table.splitlines()[0].split()[1:-1]) == list("0123456789")


def test_no_walk_at_all(cli):
    assert "There is no such walk, of any length." in cli("dial explain --start 5 --end 1").out
