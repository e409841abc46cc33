from ..text.files import decode
from .document import Document


def read_document(data: bytes, name: str, *, encoding: str | None = None) -> Document:
    return Document(decode(data, name, encoding))
