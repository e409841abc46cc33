"""The question answerer."""
