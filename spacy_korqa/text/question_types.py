"""What a question asks for: a span of some type, or a yes or a no."""

import re
from dataclasses import dataclass
from typing import Literal

from kiwipiepy import Kiwi

from .breaks import as_spaces
from .morphemes import Morpheme, find_morphemes
from .normalize import normalize

QuestionType = Literal["who", "when", "where", "what", "how_many", "why", "yes_no"]

# Matched in the text itself, since a typo or a missing space misleads Kiwi. What is excluded
# means "any" or "some" (누구나, 언젠가), or is another word (왜군).
_ANY = r"(?!(?:에게|한테|에서|에|서|와|으로|로|이)?(?:나|든지?|도|라도|보다도?)\s)"
_SOME = r"(?!가[^요?.]\s*\w)"
_QUESTION_WORDS: dict[QuestionType, str] = {
    "why": r"(?<![가-힣])왜(?![가-힣])|어째서|어찌하여",
    "when": rf"언[제재]{_ANY}|언[젠잰]{_SOME}|며칠|몇\s?일(?=[에이인])",
    "who": rf"누구{_ANY}|누가(?!\s?복음)|누굴|누군{_SOME}|누규",
    "where": rf"(?:어디|어듸|어데){_ANY}|어딘{_SOME}|어[딜딨딧딛]",
    "how_many": r"(?<!몇)몇(?!몇)|몆|(?<![가-힣])[멷멫]|얼마(?!든|\s(?:안|지나))|얼만",
    "what": rf"(?:[무므][엇었멋얼]|무어(?=[인라냐신슬])|[뭐뭣뭥]|머(?=[야임에예냐])){_ANY}"
    rf"|뭔{_SOME}|뭘|뭡|무[슨순]|어[떤떠떻떄때땠땟떨떰떡덯떳]|어던\s|어느(?![새덧])",
}
_QUESTION_WORD = re.compile("|".join(f"(?P<{t}>{words})" for t, words in _QUESTION_WORDS.items()))
_WHY = re.compile("(?P<why>왜)")
_TITLE = re.compile("《.*?》|〈.*?〉|<.*?>|「.*?」|『.*?』|“.*?”|‘.*?’|\".*?\"|'.*?'")
_TELL_ME = re.compile(
    r"(?:알려|가르쳐|찾아|적어|써|(?:말|설명|답|요약|나열)해|말씀해)\s?"
    r"(?:줘|줄래|줄\s?수|주[세십시실겠라]|봐|보[세라시])"
)
_REQUEST = re.compile(
    rf"(?:{_TELL_ME.pattern}|[시십]오\b|세요\b|궁금|알\s?수\s?있을까|알고\s?싶|부탁"
    r"|(?:쓰|하|적어|찾아|밝혀|골라|고르)라\W*$|(?<=[을를지]\s)(?:아[나니시십]\S*|알아요?)\W*$)[\w\s]{0,8}\W*$"
)
_WHETHER = re.compile(r"(?:[는은인한된]지|[었았였했]는지)(?=를?\s*(?:여부를?|좀)?\s*$)")
_ASKING_ENDING = re.compile(
    r"(?:(?<=[인은는한던른큰])가|(?<=[었았였했있없렸갔왔샀됐났졌])[나니]|나요|까|냐|야|[에예]요)요?$"
)
_FINAL_ENDING = re.compile(
    r"(?:[나가까냐니다지죠요야어아해돼와래대데네여남임]|[었았였했있없맞]음)$"
)
_FOCUS_NOUNS: dict[QuestionType, str] = {
    "who": "사람 인물 자 이 주인 저자 작가 감독 대통령 왕 황제 아버지 어머니 아들 딸 아내 남편 "
    "부인 선수 배우 가수 학자 대표 회장 사장 주인공 창업자 설립자 창시자 후계자 발명자 스승 제자",
    "when": "때 날 날짜 일자 일시 해 연도 년도 시기 시점 시대 시각 요일 세기 월 달 생일 생년월일 "
    "출생일 사망일 개업일 설립일 창립일 개봉일 발매일 출시일 마감일",
    "where": "곳 장소 위치 지역 나라 국가 도시 수도 고향 주소 소재지 출생지 지방 마을 국적",
    "how_many": "수 개수 횟수 인원 인구 나이 가격 값 금액 비용 요금 길이 높이 넓이 면적 무게 거리 "
    "깊이 속도 온도 비율 기간 규모 점수 순위 매출 매출액 인구수 정원",
    "why": "이유 까닭 원인 계기 목적 동기",
}
_FOCUS_TYPES = {noun: t for t, nouns in _FOCUS_NOUNS.items() for noun in nouns.split()}
_POINT_IN_TIME = re.compile(
    r"\s?(?:년도|년대|년(?!\s?(?:동안|간|만|후|뒤|전))|월|세기|시(?!간)|요일)"
)


@dataclass(frozen=True)
class Asked:
    """Offsets count in `text`, the normalised question less a request such as 알려줘."""

    text: str
    type: QuestionType
    morphemes: tuple[Morpheme, ...]
    word: tuple[int, int] | None = None  # the question word
    focus: str = ""  # the noun or unit asked for: 연도 in "개업 연도는?", 명 in "몇 명"
    choices: tuple[str, ...] = ()  # of "부산인가 서울인가?"


def read_question(question: str, kiwi: Kiwi) -> Asked:
    text = normalize(question).text
    return type_question(text, tuple(find_morphemes(kiwi, text)))


def type_question(normalised: str, morphemes: tuple[Morpheme, ...]) -> Asked:
    text = as_spaces(normalised)
    request = _REQUEST.search(text)
    if request and request.start():
        morphemes = tuple(m for m in morphemes if m.end <= request.start())
        text = text[: request.start()].rstrip()
    words = [m for m in morphemes if not m.tags[0].startswith(("SF", "SP", "SS", "SE", "W_EMOJI"))]
    while words and _is_filler(text, words[-1]):
        words.pop()

    untitled = _TITLE.sub(lambda title: " " * len(title[0]), text)
    found = _QUESTION_WORD.search(untitled) or _unspaced_why(untitled, words)
    is_whole = bool(_WHETHER.search(text)) if request else _ends_as_sentence(text, words)
    # In a claim, 어떤 and 몇 mean "some".
    is_claim = is_whole and not request and re.search(r"다[.!\s]*$", text)
    if found and not is_claim:
        focus = _focus_of_word(text, words, found)
        return Asked(text, _type_of_word(found, focus), morphemes, found.span(), focus)
    if choices := _choices(untitled, words):
        return Asked(text, "what", morphemes, choices=choices)
    if is_whole:
        return Asked(text, "yes_no", morphemes)
    focus = _last_noun(words)
    return Asked(text, _FOCUS_TYPES.get(focus, "what"), morphemes, focus=focus)


def as_question(normalised: str, asked: Asked) -> str:
    """배당금? for 배당금을 좀 알려줘, since the reader was trained on few requests."""
    if not _TELL_ME.match(normalised[len(asked.text) :].lstrip()):
        return normalised
    kept = list(asked.morphemes)
    while kept and (kept[-1].tags[0] == "JKO" or _is_filler(asked.text, kept[-1])):
        kept.pop()
    return f"{normalised[: kept[-1].end]}?" if kept else normalised


def _unspaced_why(text: str, words: list[Morpheme]) -> re.Match[str] | None:
    """Only Kiwi can tell the 왜 of 왜못와 from that of 왜군."""
    adverbs = (m for m in words if m.lemma == "왜" and m.tags[0] == "MAG")
    return next((_WHY.match(text, m.start) for m in adverbs), None)


def _is_filler(text: str, morpheme: Morpheme) -> bool:
    return bool(re.fullmatch("요|좀|[ㄱ-ㅣ~^]+", text[morpheme.start : morpheme.end]))


def _ends_as_sentence(text: str, words: list[Morpheme]) -> bool:
    if not words:
        return False
    tag, upto = words[-1].tags[-1], text[: words[-1].end]
    if tag in ("EC", "ETN"):
        return bool(_FINAL_ENDING.search(upto))
    # Kiwi can take the 가 of 없는가 for a noun, and an ending for part of a name.
    return tag == "EF" or bool(re.search(r"\w[는인]가요?$", upto))


def _choices(text: str, words: list[Morpheme]) -> tuple[str, ...]:
    """The word before each ending, where a question ends twice alike or has 아니면."""
    endings, choices, head = [], [], ""
    for morpheme in words:
        if morpheme.tags[0].startswith(("NNG", "NNP", "SN", "SL", "VA")):
            head = morpheme.lemma.removesuffix("다" if morpheme.tags[0] == "VA" else "")
        if morpheme.tags[-1] in ("EF", "EC") and (
            end := _ASKING_ENDING.search(text, 0, morpheme.end)
        ):
            endings.append(end[0][0])
            choices.append(head)
    is_choice = len(endings) > 1 and (endings[-1] == endings[-2] or "아니면" in text)
    return tuple(choices) if is_choice else ()


def _focus_of_word(text: str, words: list[Morpheme], found: re.Match[str]) -> str:
    if found[0].startswith(("몇", "몆", "어느", "어떤", "무슨")):
        following = next((m for m in words if m.start >= found.end()), None)
        return following.lemma if following and following.tags[0][0] in "NS" else ""
    before = [m for m in words if m.end <= found.start()]
    # In "수도는 어디인가?" the topic is what is asked for, but not in "그는 어디로 갔나?".
    is_predicate = re.match(r"[인이입였일야예지죠니가]|\W*$", text[found.end() :])
    return (
        _last_noun(before)
        if is_predicate and not re.match(r"[이가]\s", text[found.end() :])
        else ""
    )


def _type_of_word(found: re.Match[str], focus: str) -> QuestionType:
    type_ = next(t for t in _QUESTION_WORDS if found[t])
    if type_ == "how_many" and _POINT_IN_TIME.match(found.string, found.end()):
        return "when"
    if re.match(r"\s?(?:때문|위해)", found.string[found.end() :].removeprefix("을")):
        return "why"
    return _FOCUS_TYPES.get(focus, "what") if type_ == "what" else type_


def _last_noun(words: list[Morpheme]) -> str:
    nouns = [m.lemma for m in words if m.tags[0].startswith(("NN", "SL"))]
    # "감독의 이름" asks for a 감독.
    if len(nouns) > 1 and nouns[-1] == "이름" and nouns[-2] in _FOCUS_TYPES:
        nouns.pop()
    return nouns[-1] if nouns else ""
