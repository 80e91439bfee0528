"""A program and its children on Linux, macOS and the like.

Memory is what is resident, sampled from outside. A limit on address space would be simpler, but
the JVM, Go and the sanitizers reserve far more than they use, and would not start under one.
"""

import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from typing import Any

assert sys.platform != "win32"

_HAS_PROC = os.path.exists("/proc/self/statm")
_PS_INTERVAL = 0.1
_RUSAGE_UNIT = 1 if sys.platform == "darwin" else 1024


class Family:
    """A running program, in a process group of its own."""

    def __init__(self, command: list[str], stack: int | None, **options: Any) -> None:
        def widen_stack() -> None:
            _, hard = resource.getrlimit(resource.RLIMIT_STACK)
            assert stack is not None
            with suppress(ValueError, OSError):
                soft = stack if hard == resource.RLIM_INFINITY else min(stack, hard)
                resource.setrlimit(resource.RLIMIT_STACK, (soft, hard))

        prepare = widen_stack if stack else None
        self._process = subprocess.Popen(
            command, start_new_session=True, preexec_fn=prepare, **options
        )
        self._peak, self._next_ps = 0, time.monotonic() + _PS_INTERVAL
        # The program and its descendants as last seen; some may have left the group.
        self._members = [self._process.pid]

    def poll(self) -> int | None:
        """The exit code, or minus the signal, once the program has ended."""
        pid, status, usage = os.wait4(self._process.pid, os.WNOHANG)
        if pid:
            self._process.returncode = os.waitstatus_to_exitcode(status)
            # A child's peak starts out as its parent's, so only a higher one is its own.
            if usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 9 // 8:
                self._peak = max(self._peak, usage.ru_maxrss * _RUSAGE_UNIT)
        return self._process.returncode

    def peak_memory(self) -> int:
        """The most bytes seen in use so far."""
        if self._process.returncode is None:
            self._peak = max(self._peak, self._resident() if _HAS_PROC else self._resident_by_ps())
        return self._peak

    def delay(self) -> float:
        """The seconds for which a busy machine has kept the program waiting for a processor."""
        waits = (
            _numbers(f"{task}/schedstat")[1:2] for pid in self._members for task in _tasks(pid)
        )
        return max((wait[0] for wait in waits if wait), default=0) / 1e9

    def end(self) -> None:
        """End the program and its children."""
        if _HAS_PROC and self._process.returncode is None:
            self._find_members()
        with suppress(OSError):
            os.killpg(self._process.pid, signal.SIGKILL)
        for pid in self._members[1:]:
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)
        self._process.wait()

    def _find_members(self) -> None:
        members = [self._process.pid]
        for pid in members:
            for task in _tasks(pid):
                members += _numbers(f"{task}/children")
        self._members = members

    def _resident(self) -> int:
        self._find_members()
        pages = sum(sum(_numbers(f"/proc/{pid}/statm")[1:2]) for pid in self._members)
        return pages * resource.getpagesize()

    def _resident_by_ps(self) -> int:
        if time.monotonic() < self._next_ps:
            return 0
        self._next_ps = time.monotonic() + _PS_INTERVAL
        try:
            table = subprocess.check_output(["ps", "-A", "-o", "pgid=", "-o", "rss="], text=True)
            rows = [[*map(int, row.split())] for row in table.splitlines()]
        except (OSError, ValueError, subprocess.CalledProcessError):
            return 0
        return sum(kilobytes << 10 for group, kilobytes in rows if group == self._process.pid)


def _tasks(pid: int) -> list[str]:
    try:
        return [f"/proc/{pid}/task/{name}" for name in os.listdir(f"/proc/{pid}/task")]
    except OSError:
        return []


def _numbers(path: str) -> list[int]:
    try:
        with open(path, "rb") as file:
            return list(map(int, file.read().split()))
    except OSError:  # it has just ended, or this kernel does not say
        return []
