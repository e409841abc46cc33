from types import SimpleNamespace

import numpy as np
import pytest
import spacy
import torch
import transformers
from spacy.training import Example

from spacy_korqa.inputs.features import CHAR_PIECE
from spacy_korqa.models.torch.imported import PieceTagger
from spacy_korqa.training.export import export
from spacy_korqa.training.importing import import_checkpoint, read_tags
from tests.support import SAMPLES, SENTENCE, entities

TAGS = ["B-PER", "O", "I-PER", "I-LOC", "B-LOC"]
TEXTS = [SENTENCE, "한빛전자는 서울에서 120명을 뽑는다.", "가"]


def save_checkpoint(folder, task, **config):
    """Untrained, with pieces of several characters, and weights that give varied results."""
    texts = [(SAMPLES / "questions.json").read_text("utf-8"), *TEXTS * 9]
    blank = transformers.BertTokenizer(do_lower_case=False)
    tokenizer = blank.train_new_from_iterator(texts, vocab_size=700, show_progress=False)
    tokenizer.save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(tokenizer), num_hidden_layers=1, initializer_range=0.3, **sizes, **config
    )
    model = getattr(transformers, f"Bert{task}")(config).eval()
    model.save_pretrained(folder)
    return model, tokenizer


def test_a_tagger_gives_what_transformers_gives(tmp_path):
    model, tokenizer = save_checkpoint(
        tmp_path / "hf", "ForTokenClassification", id2label=dict(enumerate(TAGS))
    )
    assert import_checkpoint(str(tmp_path / "hf"), tmp_path / "ours") == "korqa_ner"
    nlp = spacy.load(tmp_path / "ours")
    theirs = transformers.pipeline("ner", model, tokenizer=tokenizer, aggregation_strategy="simple")
    expected = [[(e["start"], e["end"], e["entity_group"]) for e in theirs(text)] for text in TEXTS]
    assert sum(map(len, expected)) > 5
    assert [
        [(e.start_char, e.end_char, e.label_) for e in doc.ents] for doc in nlp.pipe(TEXTS)
    ] == expected

    export([tmp_path / "ours"], tmp_path / "int8")
    assert entities(spacy.load(tmp_path / "int8")(TEXTS[1])) == entities(nlp(TEXTS[1]))
    with pytest.raises(ValueError, match="imported checkpoint, which only reads"):
        nlp.update([Example(nlp.make_doc(SENTENCE), nlp(SENTENCE))])


@pytest.mark.parametrize("inputs", [["input_ids", "token_type_ids"], ["input_ids"]])
def test_a_reader_gives_what_transformers_gives(tmp_path, inputs):
    model, _ = save_checkpoint(tmp_path / "hf", "ForQuestionAnswering")
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        tmp_path / "hf", model_input_names=inputs
    )
    tokenizer.save_pretrained(tmp_path / "hf")
    assert import_checkpoint(str(tmp_path / "hf"), tmp_path / "ours") == "korqa_qa"
    export([tmp_path / "ours"], tmp_path / "int8")
    pipelines, question = (
        [spacy.load(tmp_path / n) for n in ("ours", "int8")],
        "누가 서점을 열었나?",
    )
    for text in TEXTS:
        inputs = tokenizer(question, text, return_offsets_mapping=True, return_tensors="pt")
        inside = torch.tensor([side == 1 for side in inputs.sequence_ids()])
        offsets = inputs.pop("offset_mapping")[0, inside]
        output = model(**inputs)
        totals = (output.start_logits[0, inside, None] + output.end_logits[0, inside]).exp().triu()
        first, last = np.unravel_index(totals.argmax().item(), totals.shape)
        for nlp in pipelines:
            [best] = nlp(text)._.answers(question, k=1)
            assert (best.start_char, best.end_char) == (offsets[first, 0], offsets[last, 1])


def test_tags_in_every_scheme():
    names = ["O", "PER-B", "PER-I", "LOC_B", "S-LOC", "E-LOC", "DATE", "[PAD]", "B-WORK_OF_ART"]
    assert read_tags(names) == (["PER", "LOC", "DATE", "WORK_OF_ART"], [0, 1, 2, 3, 3, 4, 6, 0, 7])


def test_unnamed_outputs_need_tags(tmp_path):
    save_checkpoint(tmp_path / "hf", "ForTokenClassification", num_labels=3)
    with pytest.raises(ValueError, match=r"got LABEL_0.*--tags"):
        import_checkpoint(str(tmp_path / "hf"), tmp_path / "ours")
    import_checkpoint(str(tmp_path / "hf"), tmp_path / "ours", tags=["O", "B-X", "I-X"])
    assert spacy.load(tmp_path / "ours").get_pipe("korqa_ner").labels == ("X",)


def test_a_bare_encoder_and_a_used_folder_are_refused(tmp_path, tiny_encoder):
    with pytest.raises(ValueError, match="is BertModel, not a model for question answering"):
        import_checkpoint(str(tiny_encoder), tmp_path)
    with pytest.raises(ValueError, match="this command did not write"):
        import_checkpoint(str(tiny_encoder), tiny_encoder)


def test_a_tag_on_a_piece_that_owns_no_character_still_counts():
    # [CLS], a lone ▁ with B, 윤서 with I, 는 with O, [SEP]
    logits = torch.eye(3)[[0, 1, 2, 0, 0]][None]
    tagger = PieceTagger(
        lambda input_ids: SimpleNamespace(logits=logits), tags=[0, 1, 2], outputs=3
    )
    chars = torch.zeros(1, 3, 4, dtype=torch.int64)
    chars[0, :, CHAR_PIECE] = torch.tensor([2, 2, 3])
    assert tagger(torch.zeros(1, 5, 4), chars).argmax(dim=-1).tolist() == [[1, 2, 0]]
