"""Labelled data: one reader per format."""
