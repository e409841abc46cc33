"""The terms of a sentence and how two compare, for the yes/no logic and the rules."""
