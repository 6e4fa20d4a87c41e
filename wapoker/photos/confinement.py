"""What the process that opens a stranger's picture gives up. None of it can be taken back."""

import ctypes
import os
import resource
import sys
from contextlib import suppress

MOST_MEMORY = 1_000_000_000  # of address space: a 50-megapixel HEIC needs about half
CPU_SECONDS = 10
_NOBODY = 65_534
_NO_NEW_PRIVILEGES, _CREATE_RULESET, _RESTRICT_SELF = 38, 444, 446  # Linux's numbers
_EVERY_FILE_ACCESS = (1 << 13) - 1


def limit_resources() -> None:
    os.nice(10)
    for kind, most in (
        (resource.RLIMIT_AS, MOST_MEMORY),
        (resource.RLIMIT_CPU, CPU_SECONDS),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # there is a lower limit already, or the system has no such one
            resource.setrlimit(kind, (most, most))


def give_up_files() -> None:
    """After this no file or socket can be opened, so a flaw in a decoder cannot reach the key."""
    if sys.platform == "linux":
        # Landlock, where the kernel has it, also bars deleting files and reading other processes.
        libc, handled = ctypes.CDLL(None), ctypes.c_uint64(_EVERY_FILE_ACCESS)
        ruleset = libc.syscall(_CREATE_RULESET, ctypes.byref(handled), ctypes.c_size_t(8), 0)
        libc.prctl(_NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        libc.syscall(_RESTRICT_SELF, ruleset, 0)
    resource.setrlimit(resource.RLIMIT_NOFILE, (0, 0))
    if os.geteuid() == 0:  # root could raise that limit again
        with suppress(OSError):  # the root of a user namespace cannot, and may have no such user
            os.setuid(_NOBODY)
