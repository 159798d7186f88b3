"""One thread's parsing speed: against the floor and the peers, and on feeds that need more work."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from harness import Figures, best_of, command_time, megabytes, peer, print_table, seconds, swift, well_formed

FLOOR = "libxml2 with empty callbacks"


def report(files: list[Path], scratch: Path, rounds: int) -> None:
    intact = well_formed(files)
    if not intact:
        raise SystemExit("None of the feeds is well-formed, so there is no floor to compare with.")
    _compare(intact, rounds)
    _cost_of_faults(intact, [file for file in files if file not in intact], scratch, rounds)


def _compare(files: list[Path], rounds: int) -> None:
    floor = partial(swift, "floor", *files)
    contestants = {
        "EpisodeKit": (partial(swift, "episodekit", *files), rounds * 5),
        "EpisodeKit, and reading four values": (partial(swift, "episodekit-and-read", *files), rounds * 5),
        "XMLParser with an idle delegate": (partial(swift, "xmlparser", *files), rounds),
        "feedparser-rs": (partial(peer, "feedparser_rs", *files), rounds * 2),
        "fastfeedparser": (partial(peer, "fastfeedparser", *files), rounds * 2),
        "podcastparser": (partial(peer, "podcastparser", *files), rounds),
    }
    # A shared machine's speed drifts, so each run is set against a run of the floor just before it.
    pairs = {name: [(floor(), run()) for _ in range(count)] for name, (run, count) in contestants.items()}
    floors = [first for runs in pairs.values() for first, _ in runs]
    pairs[FLOOR] = [(floors[0], floors[0])]
    size = megabytes(files)
    floor_speed = size / median(seconds(figures, files) for figures in floors)
    rows = []
    for name, runs in pairs.items():
        ratio = median(seconds(figures, files) / seconds(first, files) for first, figures in runs)
        figures = runs[0][1]
        episodes = f"{figures['episodes']:,.0f}" if "episodes" in figures else ""
        rows.append([name, f"{floor_speed / ratio:.0f}", f"{ratio:.2f}", f"{figures['memory'] / 1e6:.0f}", episodes])
    rows.sort(key=lambda row: float(row[2]))
    title = f"Parsing {len(files)} well-formed feeds ({size:.0f} MB)"
    print_table(title, ["Parser", "MB/s", "Time against the floor", "Peak MB above idle", "Episodes"], rows)

    command = partial(command_time, "parse", "--quiet", "--jobs", 1, *files)
    ratio = median(command() / swift("floor-from-disk", *files)["seconds"] for _ in range(rounds * 8))
    print(f"\n`episodes parse --jobs 1`, with its start-up, against one pass of the floor from disk: {ratio:.2f}")


def _declaring(encoding: str) -> Callable[[str], bytes]:
    return lambda text: f'<?xml version="1.0" encoding="{encoding}"?>{text}'.encode(encoding, "xmlcharrefreplace")


CHANGES: dict[str, Callable[[str], bytes]] = {
    "bare ampersands, HTML entities and control characters": lambda text: (
        text.replace("&amp;", "&").replace("</title>", "&nbsp;\x03</title>").encode()
    ),
    "an unclosed tag in every item": lambda text: text.replace("<item>", "<item><br>").encode(),
    "Windows-1252": _declaring("windows-1252"),
    "GB18030": _declaring("gb18030"),
    "UTF-16": _declaring("utf-16"),
}


def _cost_of_faults(intact: list[Path], broken: list[Path], scratch: Path, rounds: int) -> None:
    sets = {"": intact} | ({f"the {len(broken)} feeds that are not well-formed": broken} if broken else {})
    texts = [re.sub(r"^\ufeff?<\?xml.*?\?>", "", file.read_bytes().decode(errors="replace")) for file in intact]
    for kind, (name, change) in enumerate(CHANGES.items()):
        sets[name] = [scratch / f"changed-{kind}-{number}.xml" for number in range(len(intact))]
        for path, text in zip(sets[name], texts, strict=True):
            path.write_bytes(change(text))
    tasks: dict[str, Callable[[], Figures]] = {name: partial(swift, "episodekit", *sets[name]) for name in sets}
    costs = {name: seconds(best, sets[name]) / megabytes(sets[name]) for name, best in best_of(rounds, tasks).items()}
    rows = [[name, f"{cost / costs['']:.2f}"] for name, cost in costs.items() if name]
    print_table("Repair and transcoding", ["Feeds", "Time for each byte, against well-formed UTF-8"], rows)
