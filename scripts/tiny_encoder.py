"""Write a tiny untrained BERT with a piece per character, so that smoke runs download nothing."""

import argparse
from pathlib import Path

from transformers import BertConfig, BertModel, BertTokenizer, set_seed

SPECIALS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]


def write_tiny_encoder(output: Path, text: str) -> None:
    chars = sorted(set("".join(text.split())))
    pieces = SPECIALS + chars + [f"##{char}" for char in chars]
    vocab = {piece: i for i, piece in enumerate(pieces)}
    BertTokenizer(vocab=vocab, do_lower_case=False).save_pretrained(output)
    set_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        intermediate_size=64,
        num_attention_heads=2,
        num_hidden_layers=2,
    )
    BertModel(config).save_pretrained(output)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("texts", type=Path, nargs="+", help="files whose characters it knows")
    args = parser.parse_args()
    write_tiny_encoder(args.output, "".join(path.read_text("utf-8") for path in args.texts))
