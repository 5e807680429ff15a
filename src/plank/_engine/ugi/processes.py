"""Running someone else's program so that neither it nor its children outlive plank.

That holds even when plank is killed, because the system does the ending. On Windows the program is
in a job that ends with its last handle. Elsewhere it shares a process group with a guard, which
kills the group when a pipe from plank closes.
"""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from subprocess import DEVNULL, PIPE, Popen

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes
    from subprocess import CREATE_NEW_PROCESS_GROUP

    _EXTENDED_LIMITS = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _MAY_SET_QUOTA_AND_TERMINATE = 0x0101

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("process_limit", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("input_and_output", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    def _start(command: Sequence[str], ending: ExitStack) -> Popen[bytes]:
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        ending.callback(kernel.CloseHandle, job)
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
        size = ctypes.sizeof(limits)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
        process = Popen(
            command, 0, stdin=PIPE, stdout=PIPE, stderr=PIPE, creationflags=CREATE_NEW_PROCESS_GROUP
        )
        rights = _MAY_SET_QUOTA_AND_TERMINATE
        handle = wintypes.HANDLE(kernel.OpenProcess(rights, False, process.pid))
        kernel.AssignProcessToJobObject(job, handle)
        kernel.CloseHandle(handle)
        return process

else:
    _GUARD = ("/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0")

    def _start(command: Sequence[str], ending: ExitStack) -> Popen[bytes]:
        guard = Popen(_GUARD, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0)
        ending.enter_context(guard)  # Leaving it closes the pipe, and waits.
        return Popen(command, 0, stdin=PIPE, stdout=PIPE, stderr=PIPE, process_group=guard.pid)


def start(command: Sequence[str], ending: ExitStack) -> Popen[bytes]:
    """A process with three unbuffered pipes. Closing `ending` kills it and its children."""
    process = _start(command, ending)
    ending.callback(process.wait)
    ending.callback(process.kill)
    return process
