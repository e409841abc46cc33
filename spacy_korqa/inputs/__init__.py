"""Text to arrays, in NumPy: pieces, windows and character features."""
