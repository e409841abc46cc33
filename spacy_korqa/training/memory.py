"""Tune the allocator for training on a CPU."""

import ctypes
import platform


def keep_freed_memory() -> None:
    """glibc hands large tensors back to the system, and each step then faults them in again."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_max = -1, -4
        libc = ctypes.CDLL(None)
        libc.mallopt(trim_threshold, 2**31 - 1)
        libc.mallopt(mmap_max, 0)
