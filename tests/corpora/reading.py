from spacy.vocab import Vocab

from spacy_korqa.corpora.reading import read_corpus
from tests.support import entities


def write(folder, name, data):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def read(folder, name, data, **options):
    return [doc for doc, _ in read_corpus(write(folder, name, data), Vocab(), **options)]


def read_entities(folder, name, data, **options):
    return [(doc.text, entities(doc)) for doc in read(folder, name, data, **options)]
