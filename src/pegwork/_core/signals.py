"""Cleaning up before a signal ends the process."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_ENDING_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Let `finally` clauses inside the block run before a signal ends the process.

    The command line leaves Ctrl-C to the operating system, since Python's handler cannot interrupt
    FLINT or `decimal`. Whatever has a temporary file or a child process to clean up runs in here.
    Handlers that the program has installed are left alone.
    """
    caught: list[int] = []

    def unwind(number: int, _frame: FrameType | None) -> None:
        caught.append(number)
        if len(caught) == 1:  # a second signal must not interrupt the clean-up
            raise KeyboardInterrupt

    taken = [s for s in _ENDING_SIGNALS if signal.getsignal(s) == signal.SIG_DFL]
    try:
        for number in taken:
            signal.signal(number, unwind)
    except ValueError:  # only the main thread may handle signals
        taken = []
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
        if caught:
            signal.raise_signal(caught[0])
