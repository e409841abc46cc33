import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

from spacy_korqa.models.vocabulary import fit_vocabulary

KOREAN = "윤서아는 2021년 Seoul 漢 부산에서 서점을 열었다."
FOREIGN = "ประเทศไทย สวัสดีครับ"
SPECIALS = ["<cls>", "<sep>", "<unk>"]


def trained(kind):
    options = {"special_tokens": SPECIALS, "show_progress": False}
    model, splitter, trainer = {
        "WordPiece": (
            models.WordPiece(unk_token="<unk>"),
            pre_tokenizers.BertPreTokenizer(),
            trainers.WordPieceTrainer(**options),
        ),
        "Unigram": (
            models.Unigram(),
            pre_tokenizers.Metaspace(),
            trainers.UnigramTrainer(unk_token="<unk>", **options),
        ),
        "BPE": (
            models.BPE(),
            pre_tokenizers.ByteLevel(),
            trainers.BpeTrainer(initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), **options),
        ),
    }[kind]
    tokenizer = Tokenizer(model)
    tokenizer.pre_tokenizer = splitter
    tokenizer.train_from_iterator([KOREAN, FOREIGN] * 5, trainer)
    tokenizer.post_processor = processors.TemplateProcessing(
        "<cls> $A <sep>", "<cls> $A <sep> <sep> $B <sep>", [("<cls>", 0), ("<sep>", 1)]
    )
    tokenizer.enable_truncation(8)
    return tokenizer


@pytest.mark.parametrize("kind", ["WordPiece", "Unigram", "BPE"])
def test_korean_keeps_its_pieces_and_embeddings_while_foreign_ones_go(kind):
    original = trained(kind)
    whole = fit_vocabulary(original, [KOREAN], size=10_000).sources
    assert {source[0] for source in whole} >= set(original.get_vocab().values()) - {2}
    piecer, sources = fit_vocabulary(original, [KOREAN], size=len(whole) - 5)
    original.no_truncation()
    expected = original.encode(KOREAN, add_special_tokens=False).ids
    assert [sources[i] for i in piecer.split(KOREAN).ids] == [[i] for i in expected]
    assert [sources[i] for i in piecer.template.separator] == [[1], [1]]
    assert len(sources) == piecer.tokenizer.get_vocab_size()
    foreign = set(original.encode(FOREIGN, add_special_tokens=False).ids) - set(expected)
    assert foreign - {source[0] for source in sources}


@pytest.mark.parametrize("kind", ["WordPiece", "Unigram"])
def test_a_missing_syllable_starts_from_those_that_sound_like_it(kind):
    original = trained(kind)
    piecer, sources = fit_vocabulary(original, [KOREAN], size=10_000)
    added = piecer.split("선").ids[-1]
    assert piecer.tokenizer.id_to_token(added) == "선"
    assert sources[added] == [original.token_to_id("서")]
