"""Users' text: decoded however it was saved, and made safe to show."""

import codecs

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE_BYTES = 1 << 16


def guess_encoding(head: bytes) -> str:
    """Name the encoding of a file that begins with `head`.

    A byte order mark decides; then the zero bytes of unmarked UTF-16; then UTF-8 if it fits.
    What remains is a Windows code page: Korean if that gives Hangul words, otherwise Western.
    """
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    sample = head[:_SAMPLE_BYTES]
    even_zeros, odd_zeros = sample[::2].count(0), sample[1::2].count(0)
    if 4 * abs(even_zeros - odd_zeros) > len(sample):
        return "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
    text = _decoded(head, "utf-8")
    # A last letter of a short file, as in "café", can pass for a UTF-8 character that was cut off.
    ends_in_a_letter = text is not None and text.isascii() and len(text) < len(head) < _SAMPLE_BYTES
    if text is not None and not ends_in_a_letter:
        return "utf-8"
    return "cp949" if _is_korean(sample) else "cp1252"


def _decoded(head: bytes, encoding: str) -> str | None:
    try:
        # Incremental, because `head` may stop in the middle of a character.
        return codecs.getincrementaldecoder(encoding)().decode(head)
    except UnicodeDecodeError:
        return None


def _is_korean(sample: bytes) -> bool:
    # The narrower EUC-KR is the test: cp949 would also take a Western "é" and the letter after it.
    text = _decoded(sample, "euc-kr") or ""
    return any("가" <= character <= "힣" for character in text)


def decode(data: bytes) -> str:
    """Decode a whole file: no byte order mark, and every line end a line feed."""
    text = data.decode(guess_encoding(data), errors="replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """Escape whatever a terminal would act on instead of showing."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quoted(text: str, width: int = 60) -> str:
    """Quote users' text for a message: printable, and cut to `width` characters."""
    return f"'{printable(text[:width])}{'...' if len(text) > width else ''}'"
