"""Annotate files of rows, in one process or on Ray."""
