"""Runs each measurement in a process of its own, and prints tables."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

Figures = dict[str, float]

HERE = Path(__file__).resolve().parent
EPISODES = HERE.parent.parent / ".build/release/episodes"


def swift(task: str, *operands: object) -> Figures:
    return _figures([HERE.parent / ".build/release/measure", task, *operands])


def peer(task: str, *operands: object) -> Figures:
    return _figures([sys.executable, HERE / "peers.py", task, *operands])


def _figures(command: Sequence[object]) -> Figures:
    figures: Figures = json.loads(subprocess.check_output([str(word) for word in command]))
    return figures


def command_time(*words: object) -> float:
    """The processor time of the `episodes` command, from its start to its end."""
    with subprocess.Popen([str(word) for word in (EPISODES, *words)], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"episodes {words[0]} failed")
    return usage.ru_utime + usage.ru_stime


def command_memory(*words: object) -> int:
    """The command's peak memory. A child's figure starts from its parent's, so a small program must start it."""
    with tempfile.NamedTemporaryFile() as kibibytes:
        command = ("/usr/bin/time", "--format=%M", f"--output={kibibytes.name}", EPISODES, *words)
        subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL)
        return int(kibibytes.read()) * 1024


def best_of(rounds: int, tasks: Mapping[str, Callable[[], Figures]]) -> dict[str, Figures]:
    """The tasks take turns, so that a busy moment hits all alike, and each figure's lowest value counts."""
    best: dict[str, Figures] = {name: {} for name in tasks}
    for _ in range(rounds):
        for name, task in tasks.items():
            for key, value in task().items():
                best[name][key] = min(value, best[name].get(key, value))
    return best


def seconds(figures: Figures, files: Sequence[Path]) -> float:
    return sum(figures[str(file)] for file in files)


def megabytes(files: Sequence[Path]) -> float:
    return sum(file.stat().st_size for file in files) / 1e6


def well_formed(files: Sequence[Path]) -> list[Path]:
    verdicts = swift("well-formed", *files)
    return [file for file in files if verdicts[str(file)]]


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"\n{title}\n")
    for cells in (header, ["---"] + ["--:"] * (len(header) - 1), *rows):
        print("| " + " | ".join(cells) + " |", flush=True)
