"""Learn a vocabulary, and adapt an encoder's to a text."""
