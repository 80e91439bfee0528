"""A program and its children on Windows, held together by a job object."""

import ctypes
import subprocess
import sys
from ctypes import c_size_t, c_void_p
from typing import Any

assert sys.platform == "win32"

_KERNEL = ctypes.WinDLL("kernel32")
_KERNEL.CreateJobObjectW.restype = _KERNEL.OpenProcess.restype = c_void_p
_SET_QUOTA_AND_TERMINATE = 0x0101
_EXTENDED_LIMIT_INFORMATION = 9
# That structure as words of a pointer's size; the job's peak memory is the last.
_Information = c_size_t * (18 if ctypes.sizeof(c_void_p) == 8 else 28)


class Family:
    """The same interface as on other systems. A program's stack is fixed when it is linked."""

    def __init__(self, command: list[str], stack: int | None, **options: Any) -> None:
        self._process = subprocess.Popen(command, **options)
        self._job = c_void_p(_KERNEL.CreateJobObjectW(None, None))
        handle = c_void_p(_KERNEL.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, self._process.pid))
        _KERNEL.AssignProcessToJobObject(self._job, handle)
        _KERNEL.CloseHandle(handle)

    def poll(self) -> int | None:
        return self._process.poll()

    def peak_memory(self) -> int:
        words = _Information()
        size = ctypes.sizeof(words)
        _KERNEL.QueryInformationJobObject(self._job, _EXTENDED_LIMIT_INFORMATION, words, size, None)
        return int(words[-1])

    def delay(self) -> float:
        return 0.0

    def end(self) -> None:
        _KERNEL.TerminateJobObject(self._job, 1)
        _KERNEL.CloseHandle(self._job)
        self._process.kill()  # in case it could not join the job
        self._process.wait()
