"""Question generation.

sentence → words → clauses that stand alone → a draft per rule → proposals → the best of each type
"""

from .questions import Question, make_questions

__all__ = ["Question", "make_questions"]
