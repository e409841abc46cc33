import pytest
import spacy
from hypothesis import settings

from spacy_korqa.corpora.convert import convert
from tests.support import KIWI, ROOT, SAMPLES, SHIPPED

settings.register_profile("korqa", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("korqa")


@pytest.fixture(scope="session")
def nlp():
    return spacy.load(SHIPPED)


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("ko", config=KIWI)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    from scripts.tiny_encoder import write_tiny_encoder

    folder = tmp_path_factory.mktemp("encoder")
    write_tiny_encoder(folder, "".join(path.read_text("utf-8") for path in SAMPLES.iterdir()))
    return folder


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    convert(SAMPLES / "entities.tsv", folder / "ner.spacy")
    convert(SAMPLES / "questions.json", folder / "qa.spacy")
    return folder


@pytest.fixture(scope="session")
def tiny_overrides(tiny_encoder, corpus):
    def overrides(design, steps):
        task = design.partition("-")[0]
        encoder = f"components.korqa_{task}.model.encoder"
        words = {f"{encoder}.words": 400, f"{encoder}.word_width": 8} if task == "ner" else {}
        return words | {
            "paths.train": str(corpus / f"{task}.spacy"),
            "paths.dev": str(corpus / f"{task}.spacy"),
            f"{encoder}.name": str(tiny_encoder),
            f"{encoder}.layers": 1,
            f"{encoder}.width": 32,
            "training.batcher.size": 8,
            "training.optimizer.learn_rate.warmup_steps": 2,
            "training.max_steps": steps,
        }

    return overrides


@pytest.fixture(scope="session")
def tiny_config(tiny_overrides):
    def config(design, steps, **more):
        overrides = tiny_overrides(design, steps) | more
        return spacy.util.load_config(ROOT / "configs" / f"{design}.cfg", overrides=overrides)

    return config
