"""Handing repeated blocks to a Linux pipe by reference, which halves the copying.

`vmsplice` lends pages to the pipe, and the reader may pass them on, so they must never change
afterwards. Python reuses the memory of its own objects. A block is therefore lent from a mapping of
its own, which is written once; unmapping it leaves the lent pages as they are.
"""

import ctypes
import mmap
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO

_LARGE_BYTES = 1 << 14
_KEPT_BYTES = 12 << 20


def unspliced(blocks: Iterable[bytes], pipe: BinaryIO) -> Iterator[bytes]:
    """Send `pipe` the large blocks that come again, and yield the rest to be written."""
    vmsplice = getattr(ctypes.CDLL(None), "vmsplice", None)
    # By identity, since comparing would cost as much as copying. Holding a block keeps its id.
    seen: dict[int, bytes] = {}
    mappings: dict[int, mmap.mmap] = {}
    room = _KEPT_BYTES
    for block in blocks:
        if vmsplice is None or len(block) < _LARGE_BYTES:
            yield block
        elif id(block) not in seen:
            if room < len(block):
                seen, mappings, room = {}, {}, _KEPT_BYTES
            seen[id(block)] = block
            room -= len(block)
            yield block
        else:
            if (mapping := mappings.get(id(block))) is None:
                mapping = mappings[id(block)] = mmap.mmap(-1, len(block), access=mmap.ACCESS_COPY)
                mapping.write(block)
            pipe.flush()
            sent = _lend(vmsplice, pipe.fileno(), mapping)
            if sent < len(block):  # a plain write will either work or raise the right error
                vmsplice = None
                yield block[sent:]


def _lend(vmsplice: Callable[..., int], descriptor: int, mapping: mmap.mmap) -> int:
    """The number of bytes that the pipe took before any error."""
    address, sent = ctypes.addressof(ctypes.c_char.from_buffer(mapping)), 0
    while sent < len(mapping):
        vector = (ctypes.c_size_t * 2)(address + sent, len(mapping) - sent)
        taken = vmsplice(descriptor, vector, ctypes.c_size_t(1), 0)
        if taken <= 0:
            break
        sent += taken
    return sent
