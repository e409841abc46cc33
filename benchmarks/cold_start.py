"""Time `korqa ask` on a page of text against a process that only starts Kiwi, taking turns."""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

ARTICLE = Path(__file__).parent.parent / "assets" / "samples" / "article.txt"
PAGE_CHARS = 1800
KIWI = "from kiwipiepy import Kiwi; Kiwi().tokenize('가')"


def seconds(arguments: list[str]) -> tuple[float, float]:
    """On the clock, and of the processor."""
    started, used = time.perf_counter(), processor_seconds()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started, processor_seconds() - used


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        page, article = Path(folder, "page.txt"), ARTICLE.read_text("utf-8")
        page.write_text(article * (PAGE_CHARS // len(article)), "utf-8")
        commands = {
            "Kiwi alone": ["-c", KIWI],
            "korqa ask": ["-m", "spacy_korqa", "ask", "누가 서점을 열었나요?", str(page)],
            "korqa --help": ["-m", "spacy_korqa", "--help"],
        }
        # The first round only fills the disk's cache.
        turns = [list(map(seconds, commands.values())) for _ in range(rounds + 1)][1:]
    print(f"Medians of {rounds}, {'with' if find_spec('torch') else 'without'} torch installed")
    clocks = {}
    for name, runs in zip(commands, zip(*turns, strict=True), strict=True):
        clocks[name], processor = map(statistics.median, zip(*runs, strict=True))
        print(f"{name:<14}{clocks[name]:5.2f} s  ({processor:.2f} s of the processor)")
    print(f"korqa ask takes {clocks['korqa ask'] / clocks['Kiwi alone']:.2f} times Kiwi's start")


if __name__ == "__main__":
    main()
