import json
import os
import socket
from pathlib import Path

import pytest
import torch
from transformers import BertTokenizer

from spacy_korqa.training.folders import locking
from tests.pretraining.made_up import korqa
from tests.support import ROOT, python

RUN = "--steps 6 --length 16 --batch-size 4 --save-every 0 --eval-every 2 --held-out 200"


class KilledError(Exception):
    pass


def kill(command, owner, name, *, at_call):
    original, calls = getattr(owner, name), []

    def dying(*args, **kwargs):
        calls.append(name)
        if len(calls) == at_call:
            raise KilledError
        return original(*args, **kwargs)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KilledError):
        patch.setattr(owner, name, dying)
        korqa(command)


def contents(folder):
    files = filter(Path.is_file, Path(folder).rglob("*"))
    return {file.relative_to(folder): file.read_bytes() for file in files}


@pytest.mark.parametrize(
    "inputs_and_options",
    [
        "ko.txt en.txt {} --from bert --whole-word --accumulate 2",
        "ko.txt {} --from electra --objective electra",
        "ko.txt {} --from bert --objective mlm-nsp --only-embeddings",
        "ko.txt {} --from bert --objective tlm --translation en.txt --mask-rare",
    ],
)
def test_a_run_killed_while_saving_ends_the_same(here, capsys, inputs_and_options):
    whole, killed = (f"pretrain {inputs_and_options.format(n)} {RUN}" for n in ("whole", "killed"))
    korqa(whole)
    kill(killed, torch, "save", at_call=11)  # within the fourth checkpoint
    korqa(killed)
    assert "Resuming after step 3" in capsys.readouterr().out
    assert contents("killed") == contents("whole")


def test_a_kill_between_two_checkpoints_or_in_the_last_save_loses_nothing(here, capsys):
    korqa(f"pretrain ko.txt whole --from bert {RUN}")
    command = f"pretrain ko.txt killed --from bert {RUN}"
    kill(command, Path, "rename", at_call=5)  # The second has left, and the third is not in place.
    kill(command, BertTokenizer, "save_pretrained", at_call=1)
    korqa(command)
    lines = capsys.readouterr().out.splitlines()
    assert [line[-1] for line in lines if line.startswith("Resuming")] == ["2", "5"]
    assert contents("killed") == contents("whole")


def test_a_finished_run_is_left_alone(here, capsys):
    korqa(f"pretrain ko.txt out --from bert {RUN}")
    before = {file: file.stat().st_mtime_ns for file in Path("out").iterdir()}
    korqa(f"pretrain {here}/ko.txt out --from {here}/bert {RUN} --eval-every 5")
    assert "already finished" in capsys.readouterr().out
    with pytest.raises(ValueError, match="differs in --steps"):
        korqa(f"pretrain ko.txt out --from bert {RUN} --steps 7")
    assert {file: file.stat().st_mtime_ns for file in Path("out").iterdir()} == before


def test_an_unfinished_run_is_only_for_its_own_command(here):
    command = f"pretrain ko.txt out --from bert {RUN}"
    kill(command, torch, "save", at_call=4)
    with pytest.raises(ValueError, match="differs in --seed"):
        korqa(f"{command} --seed 1")
    with pytest.raises(ValueError, match="differs in TEXT"):
        korqa(command.replace("ko.txt", "en.txt"))
    with locking(Path("out")), pytest.raises(ValueError, match="Another run"):
        korqa(command)
    os.truncate("out/checkpoint/optimizer.pt", 500)
    with pytest.raises(ValueError, match="checkpoint is damaged"):
        korqa(command)


def test_a_run_that_saved_nothing_gives_way(here):
    kill(f"pretrain ko.txt out --from bert {RUN}", torch.Tensor, "backward", at_call=1)
    korqa(f"pretrain ko.txt out --from bert {RUN} --batch-size 2")
    assert json.loads(Path("out/pretraining.json").read_text())["batch_size"] == 2


def test_two_processes_read_different_text_learn_together_and_resume(here):
    command = f"pretrain ko.txt out --from electra --objective electra {RUN}"
    python(
        *["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"],
        *[f"--master-port={free_port()}", ROOT / "tests/pretraining/process.py", command],
        env=os.environ | {"PYTHONPATH": str(ROOT), "GLOO_SOCKET_IFNAME": loopback()},
        timeout=600,
    )
    first, second = (json.loads(Path(f"process-{n}.json").read_text()) for n in (0, 1))
    assert len(first["rows"]) == len(second["rows"]) == 6
    assert all(ours != theirs for ours, theirs in zip(first["rows"], second["rows"], strict=True))
    assert first["weights"] == second["weights"]
    assert len(set(first["weights"])) == 6
    assert contents("resumed") == contents("out")
    with pytest.raises(ValueError, match="differs in the number of processes"):
        korqa(command)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def loopback():
    return next(name for _, name in socket.if_nameindex() if name.startswith("lo"))
