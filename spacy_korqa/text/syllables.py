"""What a Hangul syllable ends in, which decides the form of a particle after it."""

NO_FINAL, RIEUL = 0, 8
_FINALS = 28  # Unicode's syllables run through them


def is_syllable(char: str) -> bool:
    return "가" <= char <= "힣"


def final_consonant(syllable: str) -> int:
    return (ord(syllable) - ord("가")) % _FINALS
