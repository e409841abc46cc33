"""The text of users' files: plain text, PDF, DOCX and HWPX."""
