"""The text of users' files: plain text, PDF, DOCX, HWPX and HWP."""

from .document import Document
from .limits import MAX_CHARS, MAX_FILE_BYTES
from .reading import read_document, read_file

__all__ = ["MAX_CHARS", "MAX_FILE_BYTES", "Document", "read_document", "read_file"]
