"""Read the terms of a sentence from its morphemes."""

import re
from collections.abc import Sequence

from ...text.morphemes import Morpheme
from .quantities import read_quantity
from .terms import Kind, Term, root

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["NNP", "SL", "SH", "UN", "W_SERIAL", "W_URL", "W_EMAIL"], "name"),
    **dict.fromkeys(["NNG", "XR"], "noun"),
    **dict.fromkeys(["VV", "VA"], "verb"),
    **dict.fromkeys(["MAG", "MM"], "adverb"),
}
ROLES = {
    particle: role
    for role, particles in {
        "subject": "이 가 은 는 께서 란 이란 ᆫ",
        "object": "을 를 ᆯ",
        "place": "에 에서 서",
        "goal": "로 으로 에게 한테 께",
        "owner": "의",
        "with": "와 과 랑 이랑 하고",
        "like": "처럼 만큼 같이",
        "than": "보다",
    }.items()
    for particle in particles.split()
}
_EMPTY_ADVERBS = (
    "이 그 저 이런 그런 그렇다 또 즉 더 잘 좀 약 정말 진짜 혹시 과연 실제로 바로 전혀 결코"
)
_IGNORED = frozenset(_EMPTY_ADVERBS.split())
_FUNCTION_VERBS = ("대하다", "의하다", "관하다", "인하다", "통하다", "위하다")
_LIGHT_VERBS = ("하다", "되다", "시키다", "당하다")
_PASSIVE = ("되", "받", "당하", "지")
_TOPIC_MARKERS = ("은", "는", "ᆫ", "란", "이란")


def split_sentences(morphemes: Sequence[Morpheme]) -> list[list[Morpheme]]:
    sentences: list[list[Morpheme]] = []
    for morpheme in morphemes:
        if morpheme.starts_sentence or not sentences:
            sentences.append([])
        sentences[-1].append(morpheme)
    return sentences


def find_terms(text: str, morphemes: Sequence[Morpheme]) -> list[Term]:
    reader = _Reader(text, morphemes)
    index = 0
    while index < len(morphemes):
        index = reader.read(index)
    return reader.terms


class _Reader:
    def __init__(self, text: str, morphemes: Sequence[Morpheme]) -> None:
        self.text, self.morphemes = text, morphemes
        self.terms: list[Term] = []
        self.phrase: list[Term] = []  # the nouns that still await their particle
        self.predicate: Term | None = None  # the one that the endings being read belong to
        self.denies_next = False

    def read(self, index: int) -> int:
        """Take in the morpheme at `index`, and return the index of the next unread one."""
        morpheme = self.morphemes[index]
        tag, lemma = morpheme.tags[0], morpheme.lemma
        if self.text.startswith(
            ("한 종류", "하나이", "하나인", "하나다", "하나입"), morpheme.start
        ):
            return index + 1  # "a kind of" and "one of" count nothing
        if found := read_quantity(self.text, self.morphemes, index):
            quantity, after = found
            end = self.morphemes[after - 1].end
            self._add(
                Term(f"{quantity.value}{quantity.unit}", "number", morpheme.start, end, quantity)
            )
            return after
        if tag == "MAG" and lemma in ("안", "못", "아니"):
            self.denies_next = not self.denies_next
        elif tag.startswith("J"):
            self._read_particle(morpheme)
        elif tag.startswith(("V", "XSV", "XSA")) or lemma == "없이":
            self._read_verb(index)
        elif lemma in ("및", "또는", "혹은") and self.phrase:
            self._list_phrase()
        elif tag in _KINDS and (tag == "NNG" or lemma not in _IGNORED):
            self._read_word(index)
        elif lemma in (",", "·", "등") and self.phrase:
            self._list_phrase()
        elif tag.startswith("E") and self.phrase and self.morphemes[index - 1].tags[-1][0] in "NS":
            self._make_predicate(is_copular=True)  # Kiwi gives the copula of 의사다 no character
        if self.predicate and morpheme.tags[-1].startswith("E"):
            self.predicate.end = morpheme.end
            self.predicate.is_past |= "EP" in morpheme.tags or self._is_past_modifier(morpheme)
            self.predicate.is_modifier = morpheme.tags[-1] == "ETM"
        return index + 1

    def _is_past_modifier(self, ending: Morpheme) -> bool:
        """연 and 않은 are past, but 작은 is not."""
        verb = self.predicate
        if verb is None or verb.is_adjective or verb.is_copular:
            return False
        return ending.tags[-1] == "ETM" and ending.lemma in ("은", "ᆫ")

    def _add(self, term: Term) -> None:
        self.terms.append(term)
        if term.is_nominal:
            self.phrase.append(term)
        if term.kind != "adverb":
            self.predicate = None

    def _read_word(self, index: int) -> None:
        morpheme, previous = self.morphemes[index], self.morphemes[max(index - 1, 0)]
        start = previous.start if previous.tags[0] == "XPN" else morpheme.start
        kind, last = _KINDS[morpheme.tags[0]], self.phrase[-1] if self.phrase else None
        # A lone syllable says too little to be matched: it joins its neighbour, as in 입체물.
        is_joined = last and last.end == start and last.kind != "number" and kind != "adverb"
        if last and is_joined and last.kind == "name" and morpheme.lemma == "아가":
            # Kiwi reads 윤서아가 as 윤서 and 아가, "baby".
            last.key, last.end = f"{last.key}아", morpheme.end - 1
            self._close_phrase("subject")
        elif last and is_joined and 1 in (len(last.key), morpheme.end - start):
            last.key, last.end = self.text[last.start : morpheme.end].lower(), morpheme.end
            last.kind = "name" if kind == "name" else last.kind
        else:
            key = self.text[start : morpheme.end].lower()
            if morpheme.tags[0] == "W_SERIAL":  # 2024-03-05 is 2024.3.5.
                key = ".".join(re.findall(r"0*(\d+)", key))
            self._add(Term(key, kind, start, morpheme.end))

    def _read_particle(self, morpheme: Morpheme) -> None:
        lemma = morpheme.lemma
        if self.predicate or not self.terms:
            return
        last = self.terms[-1]
        last.is_only |= lemma in ("만", "뿐")
        last.is_listed |= lemma == "도"
        if morpheme.tags[0] == "JC":
            self._list_phrase()
        elif lemma not in ("만", "뿐"):
            for term in self.phrase:
                term.is_topic = lemma in _TOPIC_MARKERS
            self._close_phrase(ROLES.get(lemma, ""))

    def _list_phrase(self) -> None:
        """The items of a list all wait for the particle of its last."""
        if self.phrase:
            self.phrase[-1].is_head = self.phrase[-1].is_listed = True

    def _close_phrase(self, role: str) -> None:
        is_list = any(term.is_listed for term in self.phrase)
        for term in self.phrase:
            term.role, term.is_listed = role, is_list
        if self.phrase:
            self.phrase[-1].is_head = True
        self.phrase = []

    def _make_predicate(self, *, is_copular: bool) -> None:
        self.predicate = last = self.terms[-1]
        last.is_predicate, last.is_copular = True, is_copular
        role = "copula" if is_copular else ""
        # The particle of 의사가 아니다 or 운동을 하다 has closed the phrase already.
        if not self.phrase:
            last.role = role
        self._close_phrase(role)

    def _read_verb(self, index: int) -> None:
        morpheme = self.morphemes[index]
        tag, lemma = morpheme.tags[0], morpheme.lemma
        before = [m.lemma for m in self.morphemes[max(index - 2, 0) : index]]
        last = self.terms[-1] if self.terms else None
        if lemma in _FUNCTION_VERBS or (before[-1:] == ["적"] and morpheme.tags == ["VCP", "ETM"]):
            return
        is_light = lemma in _LIGHT_VERBS and last and last.role in ("", "object", "subject")
        is_light = is_light or (lemma == "넘다" and last and last.kind == "number")
        if self.predicate and self._is_auxiliary(morpheme, before):
            pass
        elif last and last.kind != "adverb" and (is_light or tag in ("XSV", "XSA", "VCP", "VCN")):
            self._make_predicate(is_copular=tag.startswith("VC"))
        elif tag in _KINDS or lemma in ("없이", "있다"):
            key = "있다" if lemma in ("없다", "없이") else lemma
            self._close_phrase("")
            self._add(Term(root(key), "verb", morpheme.start, morpheme.end))
            self.predicate = self.terms[-1]
        if self.predicate:
            self.predicate.is_predicate = True
            self.predicate.is_adjective |= tag in ("VA", "XSA")
            self.predicate.is_passive |= lemma.removesuffix("다") in _PASSIVE and "게" not in before
            denies = lemma in ("않다", "못하다", "말다", "없다", "없이", "아니다", "아니하다")
            # 열 수밖에 없다, 열고 말았다 and 열었을 뿐 아니라 all affirm.
            affirms = {"밖에", "뿐"} & set(before) or (lemma == "말다" and "고" in before)
            self.predicate.is_negated ^= (denies and not affirms) ^ self.denies_next
            self.denies_next = False

    def _is_auxiliary(self, morpheme: Morpheme, before: list[str]) -> bool:
        if morpheme.tags[0] in ("VX", "VCP", "VCN") or morpheme.lemma in (*_LIGHT_VERBS, "못하다"):
            return True
        return morpheme.lemma in ("있다", "없다") and bool({"수", "적", "바", "리"} & set(before))
