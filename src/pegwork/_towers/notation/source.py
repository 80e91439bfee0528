"""The bytes of an answer, unpacked and decoded piece by piece."""

import codecs
import io
from collections.abc import Callable, Iterator

from pegwork._core.errors import InputError
from pegwork._core.text import guess_encoding

PIECE = 1 << 18
_GZIP_MARK = b"\x1f\x8b\x08"


class Source:
    """Wraps the `read` method of a binary file. `head` is its first piece, or all of it."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        self._unread = io.BytesIO()
        self.head = self.read(PIECE)
        if self.head.startswith(_GZIP_MARK):
            self._read = _unpacking(self.head, read)
            self.head = self.read(PIECE)
        self._unread = io.BytesIO(self.head)
        self.encoding = guess_encoding(self.head)
        decoder = codecs.getincrementaldecoder(self.encoding)("replace")
        self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)

    def read(self, size: int) -> bytes:
        """The next `size` bytes, or fewer only at the end."""
        data = self._unread.read(size)
        while len(data) < size and (more := self._read(size - len(data))):
            data += more
        return data

    def skip(self, expected: bytes) -> bool:
        """Pass over these bytes, if they come next."""
        data = self.read(len(expected))
        if data != expected:
            self._unread = io.BytesIO(data + self._unread.read())
            return False
        return True

    def decode(self, data: bytes) -> str:
        """The text of the next bytes, with every line end a line feed. No bytes mean the end."""
        return self._decoder.decode(data, final=not data)

    def texts(self) -> Iterator[str]:
        """The rest of the text."""
        while data := self.read(PIECE):
            yield self.decode(data)
        yield self.decode(b"")


def _unpacking(head: bytes, read: Callable[[int], bytes]) -> Callable[[int], bytes]:
    import zlib

    unpacker, packed = zlib.decompressobj(wbits=31), head

    def unpack(size: int) -> bytes:
        nonlocal unpacker, packed
        while True:
            packed = packed or read(PIECE)
            if unpacker.eof:
                if not packed.strip(b"\0"):
                    return b""
                unpacker = zlib.decompressobj(wbits=31)  # another member follows
            try:
                data = unpacker.decompress(packed, size)
            except zlib.error:
                raise InputError("the gzip data is damaged; pack the answer again") from None
            if not (data or packed or unpacker.eof):
                raise InputError("the gzip data breaks off; pack the answer again")
            packed = unpacker.unused_data if unpacker.eof else unpacker.unconsumed_tail
            if data:
                return data

    return unpack
