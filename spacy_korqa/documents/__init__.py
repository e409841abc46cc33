"""The text of users' files: plain text, PDF, DOCX and HWPX."""

from .document import Document
from .reading import read_document

__all__ = ["Document", "read_document"]
