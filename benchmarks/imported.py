"""Count where imported checkpoints agree with transformers, on a SQuAD file's texts."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import spacy
import torch
import transformers
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.evaluation.corpus import sample
from spacy_korqa.inputs.gold import gold_questions
from spacy_korqa.qa.candidates import MAX_ANSWER_PIECES
from spacy_korqa.training.importing import import_checkpoint


def imported(checkpoint: str) -> spacy.Language:
    with tempfile.TemporaryDirectory() as folder:
        import_checkpoint(checkpoint, Path(folder, "pipeline"))
        return spacy.load(Path(folder, "pipeline"))


def compare_entities(checkpoint: str, passages: list[Doc]) -> None:
    theirs: Any = transformers.pipeline(
        "token-classification", checkpoint, aggregation_strategy="simple"
    )
    same = found = 0
    for doc in imported(checkpoint).pipe(passage.text for passage in passages):
        expected = [(e["start"], e["end"], e["entity_group"]) for e in theirs(doc.text)]
        same += [(e.start_char, e.end_char, e.label_) for e in doc.ents] == expected
        found += len(expected)
    print(f"{checkpoint}: the same entities ({found}) in {same} of {len(passages)} passages")


def compare_answers(checkpoint: str, passages: list[Doc]) -> None:
    """transformers has no pipeline for this any more, so its logits are decoded here."""
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(checkpoint)
    model = transformers.AutoModelForQuestionAnswering.from_pretrained(checkpoint)
    nlp, same = imported(checkpoint), 0
    for passage in passages:
        question = gold_questions(passage)[0].text
        inputs = tokenizer(question, passage.text, return_offsets_mapping=True, return_tensors="pt")
        inside = torch.tensor([side == 1 for side in inputs.sequence_ids()])
        offsets = inputs.pop("offset_mapping")[0, inside].tolist()
        with torch.no_grad():
            output = model(**inputs)
        totals = (output.start_logits[0, inside, None] + output.end_logits[0, inside]).exp()
        first, last = divmod(int(totals.triu().tril(MAX_ANSWER_PIECES - 1).argmax()), len(offsets))
        [best] = nlp(passage.text)._.answers(question, k=1)
        same += (best.start_char, best.end_char) == (offsets[first][0], offsets[last][1])
    print(f"{checkpoint}: the same answer to {same} of {len(passages)} questions")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("squad", type=Path)
    parser.add_argument("--tagger", default="dslim/bert-base-NER")
    parser.add_argument("--reader", default="distilbert/distilbert-base-cased-distilled-squad")
    parser.add_argument("--limit", type=int, default=60)
    args = parser.parse_args()
    # These fit one window, so that both sides read the same pieces.
    short = [doc for doc in read_references(args.squad, Vocab()) if len(doc.text) < 1000]
    compare_entities(args.tagger, sample(short, args.limit))
    compare_answers(args.reader, sample(short, args.limit))
