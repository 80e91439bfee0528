"""How much memory a job may take.

FLINT and GMP abort the process when an allocation fails, so large jobs ask here before they start.
"""

import os
import sys

from pegwork._core.errors import TooLarge
from pegwork._core.integers import brief, rounded

MAX_ANSWER_DIGITS = 10**9
_ALWAYS_THERE = 32 << 20
_UNKNOWN_MACHINE = 2 << 30
_CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
# What importing numpy and FLINT adds to the address space.
_LIBRARIES = 256 << 20


def spare_memory() -> int:
    """The bytes that this process can still take: most of what the machine and its limits allow."""
    bounds = [_machine_memory(), *map(_first_number, _CGROUP_LIMITS), _address_space()]
    return max(min(bound for bound in bounds if bound is not None) * 4 // 5, _ALWAYS_THERE)


def require_memory(size: int, what: str, way_round: str) -> None:
    """Refuse a job, named by `what`, that needs `size` bytes which the machine cannot spare."""
    if size > _ALWAYS_THERE and size > (spare := spare_memory()):
        raise TooLarge(
            f"{what} needs {size_text(size)} of memory and only {size_text(spare)} can be "
            f"spared; {way_round}"
        )


def require_digits(digits: int, way_round: str = "ask for its remainder with --mod M") -> None:
    """Refuse an answer of about so many decimal digits, if it cannot be computed and printed."""
    if digits > MAX_ANSWER_DIGITS:
        raise TooLarge(
            f"the answer has some {rounded(digits)} digits and the limit is "
            f"{brief(MAX_ANSWER_DIGITS)}; {way_round}"
        )
    if 8 * digits > _ALWAYS_THERE:
        require_memory(8 * digits, f"an answer of some {rounded(digits)} digits", way_round)


def size_text(size: int) -> str:
    """Bytes for people, in powers of 1024: `1.5 GB`."""
    if size >= 1 << 60:
        return f"{rounded(size)} bytes"
    power = max(size.bit_length() - 1, 0) // 10
    amount = f"{size / (1 << 10 * power):.1f}".removesuffix(".0")
    return f"{amount} {('bytes', 'KB', 'MB', 'GB', 'TB', 'PB')[power]}"


def _first_number(path: str, after: str = "") -> int | None:
    try:
        with open(path, encoding="ascii") as file:
            text = file.read()
        return int(text[text.index(after) + len(after) :].split()[0])
    except (OSError, ValueError, IndexError):
        return None


def _machine_memory() -> int:
    if kilobytes := _first_number("/proc/meminfo", after="MemAvailable:"):
        return kilobytes << 10
    if sys.platform == "win32":
        import ctypes

        # MEMORYSTATUSEX as 64-bit words: its own size comes first, the free memory third.
        status = (ctypes.c_uint64 * 8)(64)
        known = ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        return int(status[2]) if known else _UNKNOWN_MACHINE
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
    except (OSError, ValueError):
        return _UNKNOWN_MACHINE


def _address_space() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    if limit == resource.RLIM_INFINITY:
        return None
    used = (_first_number("/proc/self/status", after="VmSize:") or 0) << 10
    return limit - max(used, _LIBRARIES)
