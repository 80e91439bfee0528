"""Text as the readers see it: without colour codes, or the marks of Markdown, HTML and LaTeX."""

import re

_MAY_HAVE_MARKUP = re.compile(r"[\x00\x1a\x1b$*&<\\\u200b-\u2060\ufe0f\ufeff]")
_HEADING = re.compile(r"\s*(?:##|(?:[-0-9.]+ )?\*\*.*\*\*\s*$)")
# In this order, what each kind of mark stands for.
_MEANINGS = {
    r"<br ?/?>|\\n(?=move|dis[kc]|step|[0-9\"]|[a-h]\b)": ";",
    r"\\(?:to|(?:long)?rightarrow|mapsto)\b|&rarr;|-*&gt;": "->",
    r"\\xrightarrow\{([0-9]+)\}": r"-\1->",
    r"<(disk|from|to)>": r" \1 ",
    r"\ufe0f?\u20e3": ". ",  # a digit as an emoji
    r"\x1b\[[0-9;]*m|[\x00\x1a\u200b-\u200f\u2060\ufe0f\ufeff$]|(?<!/)\*(?!/)|&nbsp;"
    r"|</?(?:b|i|p|s|em|strong|li|ol|ul|pre|code|div|span|moves?|step|disk|from|to)>|<\|\w+\|>"
    r"|\\(?:begin|end)\{\w+\*?\}"
    r"|\\(?:text\w*|math\w+|boxed|item|left|right|q?quad|hline)\b|\\\W|&(?!gt;|rarr;)": " ",
}


def tidy(text: str) -> str:
    """Text in lower case, without markup, and with plain digits, letters and single spaces."""
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFKC", text)
    text = text.lower()
    text = text.replace("**", " ").replace("`", " ")
    if _MAY_HAVE_MARKUP.search(text):
        for mark, meaning in _MEANINGS.items():
            text = re.sub(mark, meaning, text)
    return " ".join(text.split())


def says(pattern: str, text: str) -> bool:
    """Whether a tidied text holds one of the patterns of the vocabulary."""
    return re.search(pattern, text) is not None


def is_heading(line: str) -> bool:
    """Whether a line, as it was written, is a heading, is all bold, or ends in a colon."""
    return line.rstrip("*_ \n").endswith(":") or _HEADING.match(line) is not None
