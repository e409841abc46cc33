import gzip
import ipaddress
import random
from contextlib import suppress
from pathlib import Path

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from spacy_korqa.batch.cluster import LOCAL, connected
from spacy_korqa.batch.job import plan_job
from spacy_korqa.batch.running import run_job
from tests.batch.jobs import annotate, contents, numbered, write
from tests.support import ROOT, SENTENCE, python


@pytest.fixture(scope="module")
def started():
    """Starts a local Ray, and gives a function that lists its processes."""
    others = set(psutil.Process().children(recursive=True))
    with pytest.MonkeyPatch.context() as patched:
        patched.setenv("PYTHONPATH", str(ROOT))
        patched.setenv("RAY_ADDRESS", "not an address")  # which would raise, if it were used
        with connected(LOCAL):
            yield lambda: set(psutil.Process().children(recursive=True)) - others


def described(processes):
    found = {}
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            found[process] = " ".join(process.cmdline())
    return found


def actors(processes):
    return {each for each, command in described(processes).items() if "ray::MapWorker" in command}


def sockets(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            found += process.net_connections("inet")
    return found


def is_loopback(host):
    return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback


def test_rows_equal_those_of_one_process_though_a_worker_is_killed(nlp, started):
    from spacy_korqa.batch.pool import annotate_in_pool

    # Arrow would make floats of these ids, and could not hold `mixed` at all.
    rows = [
        {"id": 2**70 + i if i % 2 else 0.5, "mixed": [i, "가", {}], "text": f"{i}번 {SENTENCE}"}
        for i in range(150)
    ]
    rows[70] |= {"question": "누가 서점을 열었나?"}
    write("in/a.jsonl", [*rows, "no object"])
    pq.write_table(pa.Table.from_pylist(numbered(20, bad=[7])), "in/b.parquet")
    annotate(nlp, "in", "here", batch_rows=1000)
    killed, seen = set(), set()

    def with_a_kill(*args):
        for annotated in annotate_in_pool(*args, workers=1):
            seen.update(actors(started()))
            if not killed:
                killed.update(seen)
                for actor in killed:
                    actor.kill()
            yield annotated

    assert run_job(nlp, plan_job(Path("in"), Path("out"), batch_rows=10), with_a_kill) == 2
    assert contents("out") == contents("here")
    assert killed < seen


def test_a_local_ray_stays_on_loopback(started):
    import ray

    ray.get(ray.remote(lambda: None).remote())  # so that a worker is among them
    found = sockets(started())
    assert sum(each.status == psutil.CONN_LISTEN for each in found) >= 3
    found += [each for each in sockets([psutil.Process()]) if each.status == psutil.CONN_LISTEN]
    hosts = {end.ip for each in found for end in (each.laddr, each.raddr) if end}
    assert [host for host in hosts if not is_loopback(host)] == []


def test_nothing_runs_that_reports_usage_or_looks_for_a_cloud(started):
    commands = described(started())
    assert [command for command in commands.values() if "dashboard.py" in command] == []
    [raylet] = [each for each in commands if each.name() == "raylet"]
    settings = raylet.environ()
    assert (settings["RAY_USAGE_STATS_ENABLED"], settings["ORT_DISABLE_TELEMETRY"]) == ("0", "1")


def test_the_command_joins_a_cluster_and_names_a_broken_file(light, started):
    import ray

    # The cut lies past what is read before the job starts.
    noise = random.Random(0)
    rows = [{"text": "부산", "noise": noise.randbytes(50_000).hex()} for _ in range(20)]
    write("in.jsonl.gz", gzip.compress(write("in.jsonl", rows).read_bytes(), 1)[:-50_000])
    address = ray.get_runtime_context().gcs_address
    command = ["annotate", "in.jsonl.gz", "out.jsonl", "--ray", address, "--workers", 1]
    result = python("-m", "spacy_korqa", *command, "--model", light.path, check=False)
    assert "Traceback" not in result.stderr
    assert "in.jsonl.gz is not a whole gzip file" in result.stderr.splitlines()[-1]
    assert Path("out.jsonl.korqa/unfinished").read_bytes().count(b"\n") == 18


def test_a_client_address_is_refused():
    with pytest.raises(ValueError, match="on a node of the cluster"), connected("ray://"):
        pass
