"""The pieces that each corpus shares with a Korean one, as a share of those that either uses."""

import argparse
from pathlib import Path

from spacy.vocab import Vocab

from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.inputs.gold import gold_questions
from spacy_korqa.models.torch.pretrained import load_tokenizer


def used_pieces(encoder: str, corpus: Path) -> set[int]:
    tokenizer = load_tokenizer(encoder)
    texts = [
        text
        for doc in read_references(corpus, Vocab())
        for text in (doc.text, *(question.text for question in gold_questions(doc)))
    ]
    encodings = tokenizer.backend_tokenizer.encode_batch(texts)
    return {piece for each in encodings for piece in each.ids} - set(tokenizer.all_special_ids)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encoder")
    parser.add_argument("korean", type=Path)
    parser.add_argument("corpora", type=Path, nargs="+")
    args = parser.parse_args()
    korean = used_pieces(args.encoder, args.korean)
    for corpus in args.corpora:
        other = used_pieces(args.encoder, corpus)
        print(f"{corpus.name}: {len(korean & other) / len(korean | other):.1%}")
