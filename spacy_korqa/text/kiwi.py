"""One Kiwi per process and user dictionary, started on first use."""

import os
import threading
import warnings
from functools import cache
from typing import NamedTuple

from kiwipiepy import Kiwi

_starting = threading.Lock()


class UserWord(NamedTuple):
    form: str
    tag: str
    score: float


def shared_kiwi(user_words: tuple[UserWord, ...] = (), *, workers: int = 0) -> Kiwi:
    """Workers are threads, so a process that is forked, as for `n_process`, needs its own."""
    with _starting:
        return _start(user_words, workers, os.getpid() if workers else 0)


@cache  # for good: Python crashed when its garbage collector freed a Kiwi (kiwipiepy 0.24.1)
def _start(user_words: tuple[UserWord, ...], workers: int, _process: int) -> Kiwi:
    # Kiwi warns that 0 workers once meant all cores. Its dictionary of multi-word names would add
    # 190 MB and two seconds.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        kiwi = Kiwi(num_workers=workers, load_multi_dict=False)
    for word in user_words:
        kiwi.add_user_word(*word)
    kiwi.tokenize("가")  # Kiwi builds itself on its first call, which must not race.
    return kiwi
