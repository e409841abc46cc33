"""Kiwi's morpheme tags, and their universal parts of speech."""

# Trained models index embeddings by this order: only ever append.
UNIVERSAL_POS = {
    "SPACE": "SPACE",
    "UN": "X",
    **dict.fromkeys(["NNG", "NNB", "XR"], "NOUN"),
    "NNP": "PROPN",
    **dict.fromkeys(["NR", "SN"], "NUM"),
    "NP": "PRON",
    "VV": "VERB",
    **dict.fromkeys(["VA", "VCN"], "ADJ"),
    **dict.fromkeys(["VX", "VCP"], "AUX"),
    "MM": "DET",
    "MAG": "ADV",
    **dict.fromkeys(["MAJ", "JC"], "CCONJ"),
    "IC": "INTJ",
    **dict.fromkeys(["JKS", "JKC", "JKG", "JKO", "JKB", "JKV", "JKQ", "JX"], "ADP"),
    **dict.fromkeys(["EP", "EF", "EC", "ETN", "ETM"], "PART"),
    **dict.fromkeys(["XPN", "XSN", "XSV", "XSA", "XSM", "Z_CODA", "Z_SIOT"], "PART"),
    **dict.fromkeys(["SF", "SP", "SS", "SSO", "SSC", "SE", "SO"], "PUNCT"),
    **dict.fromkeys(["SW", "SB", "W_EMOJI"], "SYM"),
    **dict.fromkeys(["SL", "SH", "W_URL", "W_EMAIL", "W_HASHTAG", "W_MENTION"], "X"),
    "W_SERIAL": "NUM",
}
TAG_IDS = {tag: i for i, tag in enumerate(UNIVERSAL_POS)}
SPACE_TAG = "SPACE"
UNKNOWN_TAG = "UN"
