import time

from spacy_korqa.plain import meter


def test_quick_work_is_silent_in_a_pipe(capsys):
    with meter.Meter("Indexing"):
        pass
    assert capsys.readouterr() == ("", "")


def test_a_pipe_hears_of_one_long_step(capsys, monkeypatch):
    monkeypatch.setattr(meter, "_SECONDS_BETWEEN_LINES", 0.01)
    shown, heard, deadline = meter.Meter("Indexing", 4), "", time.monotonic() + 60
    shown.update(advance=1)
    with shown:
        while not (heard := capsys.readouterr().err) and time.monotonic() < deadline:
            time.sleep(0.01)
    assert heard.splitlines()[0] == "Indexing, 25%"


def test_a_pipe_hears_of_many_short_steps(capsys, monkeypatch):
    monkeypatch.setattr(meter, "_SECONDS_BETWEEN_LINES", 0.01)
    shown = meter.Meter("1/9 a.txt")
    time.sleep(0.02)
    with shown:
        pass
    assert capsys.readouterr().err.splitlines()[0] == "1/9 a.txt"
