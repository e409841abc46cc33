"""Text with a pattern to learn, and the smallest encoders that can learn it."""

import random
import shlex

from transformers import AutoConfig, AutoModel, BertTokenizer
from typer.main import get_command

from spacy_korqa.cli import app

# A document keeps to one topic, and each sentence walks through that topic's words in order.
TOPICS = [
    ["가나", "다라마", "바", "사아"],
    ["자차카", "타", "파하", "거너"],
    ["더", "러머", "버서어", "저처"],
    ["커터", "퍼허고", "노", "도로"],
]
SYLLABLES = sorted({char for topic in TOPICS for word in topic for char in word})
TRANSLATION = str.maketrans(dict(zip(SYLLABLES, map(chr, range(0x430, 0x450)), strict=True)))
SPECIALS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]


def documents(count, seed=0):
    rng = random.Random(seed)

    def sentence(topic):
        first = rng.randrange(4)
        words = (topic[(first + i) % 4] for i in range(rng.randint(2, 4)))
        return f"{' '.join(words)}."

    topics = rng.choices(TOPICS, k=count)
    return [" ".join(sentence(topic) for _ in range(4)) for topic in topics]


def wordpiece():
    letters = [*SYLLABLES, *TRANSLATION.values(), *"MASKEP"]
    pieces = [*SPECIALS, *".[]", *letters, *(f"##{letter}" for letter in letters)]
    return BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}, do_lower_case=False)


def write_encoder(folder, family="bert", tokenizer=None, **changes):
    """It has no head."""
    tokenizer = tokenizer or wordpiece()
    tokenizer.save_pretrained(folder)
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "num_hidden_layers": 1}
    sizes |= {"vocab_size": len(tokenizer), "pad_token_id": tokenizer.pad_token_id}
    sizes |= {"hidden_dim" if family == "distilbert" else "intermediate_size": 64}
    AutoModel.from_config(AutoConfig.for_model(family, **sizes | changes)).save_pretrained(folder)
    return folder


def korqa(command):
    get_command(app).main(shlex.split(command), standalone_mode=False)
