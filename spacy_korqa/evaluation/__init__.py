"""Run a pipeline on labelled data: scores, their intervals, and its mistakes."""
