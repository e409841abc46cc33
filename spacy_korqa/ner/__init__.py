"""The entity recognizer."""
