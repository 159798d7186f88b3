"""Transcripts: reading against webvtt-py and srt, and searching 10,000 hours against 100."""

import random
from functools import partial
from pathlib import Path

from harness import best_of, megabytes, peer, print_table, swift

PEERS = {".vtt": "webvtt", ".srt": "srt"}
WORDS = "the of and we so that harbour ferry tonight really think about it's you know café".split()


def generated(folder: Path, suffix: str) -> Path:
    """Ten hours in cues of two lines."""
    dice = random.Random(1)

    def clock(second: int) -> str:
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}{'.' if suffix == '.vtt' else ','}250"

    cues = ["WEBVTT"] if suffix == ".vtt" else []
    for number in range(9000):
        lines = [" ".join(dice.choices(WORDS, k=5)) for _ in range(2)]
        cues.append("\n".join([str(number + 1), f"{clock(4 * number)} --> {clock(4 * number + 4)}", *lines]))
    file = folder / f"generated{suffix}"
    file.write_text("\n\n".join(cues) + "\n")
    return file


def report_reading(files: list[Path], scratch: Path, rounds: int) -> None:
    rows = []
    for suffix, name in PEERS.items():
        chosen = [file for file in files if file.suffix == suffix] or [generated(scratch, suffix)]
        best = best_of(rounds, {"ours": partial(swift, "transcripts", *chosen), name: partial(peer, name, *chosen)})
        ours, theirs = best["ours"], best[name]
        speeds = [f"{megabytes(chosen) / figures['seconds']:.0f}" for figures in (ours, theirs)]
        counts = [f"{figures['cues']:,.0f}" for figures in (ours, theirs)]
        ratio = theirs["seconds"] / ours["seconds"]
        rows.append([f"{len(chosen)} `{suffix}`, against {name}", *speeds, f"{ratio:.1f}", *counts])
    header = ["Files", "EpisodeKit, MB/s", "Peer, MB/s", "Times as fast", "EpisodeKit's cues", "Peer's cues"]
    print_table("Reading transcripts", header, rows)


def report_search(_: list[Path], scratch: Path, rounds: int) -> None:
    libraries = {str(hours): scratch / f"spoken-{hours}.sqlite" for hours in (100, 10_000)}
    for hours, library in libraries.items():
        swift("fill-spoken", library, hours)
    tasks = {hours: partial(swift, "search-spoken", path) for hours, path in libraries.items()}
    small, large = best_of(rounds, tasks).values()
    rows = [
        [step, f"{small[step] * 1000:.2f}", f"{large[step] * 1000:.2f}", f"{large[step] / small[step]:.2f}"]
        for step in sorted(small)
    ]
    title = f"Searching what is said; 10,000 hours take {megabytes([libraries['10000']]):,.0f} MB"
    print_table(title, ["Search", "100 hours, ms", "10,000 hours, ms", "Ratio"], rows)
