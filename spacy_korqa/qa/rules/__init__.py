"""The answerer that needs no weights."""
