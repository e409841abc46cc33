"""A pipeline whose vocabulary does not grow for ever.

spaCy keeps every word that it has seen. Its `memory_zone` would free words under the feet of
cached `Doc`s and of other threads. A copy is safe: the old one lives until its last `Doc` goes.
"""

import copy
import threading

from spacy.language import Language

from ..models.pipe import NetworkPipe


def copy_pipeline(nlp: Language, *, sharing: type = NetworkPipe) -> Language:
    """korqa's components can be shared, since they use each `Doc`'s own vocabulary."""
    shared = {id(pipe): pipe for _, pipe in nlp.components if isinstance(pipe, sharing)}
    return copy.deepcopy(nlp, shared)


class RenewedPipeline:
    def __init__(self, nlp: Language, *, every_chars: int) -> None:
        self._original, self._every_chars = nlp, every_chars
        self._current, self._chars = copy_pipeline(nlp), 0
        self._lock = threading.Lock()

    def to_read(self, chars: int) -> Language:
        with self._lock:
            if self._chars >= self._every_chars:
                self._current, self._chars = copy_pipeline(self._original), 0
            self._chars += chars
            return self._current
