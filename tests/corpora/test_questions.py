from spacy_korqa.corpora.questions import create_question_corpus
from spacy_korqa.inputs.gold import gold_questions


def asked(blank, corpus, **shares):
    """The passage and the answers of each example of one question."""
    shares = {"other_passage": 0, "less_sentence": 0, "single_sentence": 0} | shares
    examples = create_question_corpus(corpus / "qa.spacy", **shares)(blank)
    return [
        (example.text, [example.text[slice(*span)] for span in question.answers])
        for example in examples
        for question in gold_questions(example.reference)
        if question.text == "서점의 이름은?"
    ]


def test_the_passage_less_the_answers_sentence(blank, corpus):
    _, (text, answers) = asked(blank, corpus, less_sentence=1)
    assert text == "윤서아는 2021년 5월 부산에서 서점을 열었다.  이곳에는 책 4,000권이 있다."
    assert answers == []


def test_another_passage(blank, corpus):
    (_, own), (text, answers) = asked(blank, corpus, other_passage=1)
    assert (own, answers) == (["파도책방"], [])
    assert "서점" not in text


def test_the_answers_sentence_alone(blank, corpus):
    assert asked(blank, corpus, single_sentence=1) == [
        ("서점의 이름은 파도책방이다.", ["파도책방"])
    ]


def test_a_limit_draws_that_many_questions(blank, corpus):
    def drawn(limit):
        examples = create_question_corpus(corpus / "qa.spacy", 0, 0, 0, limit=limit)(blank)
        return {(example.text, *gold_questions(example.reference)) for example in examples}

    assert len(drawn(7)) == 7
    assert drawn(7) < drawn(0) == drawn(10_000)
