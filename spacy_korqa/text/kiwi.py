"""One Kiwi per process and user dictionary, started on first use."""

import threading
from functools import lru_cache
from typing import NamedTuple

from kiwipiepy import Kiwi

_starting = threading.Lock()


class UserWord(NamedTuple):
    form: str
    tag: str
    score: float


def shared_kiwi(user_words: tuple[UserWord, ...] = ()) -> Kiwi:
    with _starting:
        return _start(user_words)


@lru_cache(maxsize=2)
def _start(user_words: tuple[UserWord, ...]) -> Kiwi:
    # No workers, since threads do not survive the fork behind `n_process`.
    # The dictionary of multi-word names would add 190 MB and two seconds.
    kiwi = Kiwi(num_workers=0, load_multi_dict=False)
    for word in user_words:
        kiwi.add_user_word(*word)
    kiwi.tokenize("가")  # Kiwi builds itself on its first call, which must not race.
    return kiwi
