"""Korean itself: normalisation, morphemes, tokens and particles."""
