"""How time and memory grow with a feed's size, with cores and with the number of files."""

from functools import partial
from pathlib import Path
from statistics import median

import generate
from harness import best_of, command_memory, print_table, swift


def report(files: list[Path], scratch: Path, rounds: int) -> None:
    small, large = (generate.feed(scratch / f"{size}.xml", size * 10**6) for size in (10, 100))
    best = best_of(
        rounds * 2,
        {
            "small": partial(swift, "from-disk", small),
            "large": partial(swift, "from-disk", large),
            "start": partial(swift, "first-20", large),
        },
    )
    time = {name: figures["seconds"] for name, figures in best.items()}
    # A shared machine's speed drifts, so each pair runs back to back and the median counts.
    speedup = median(
        swift("one-job", *files * 5)["seconds"] / swift("two-jobs", *files * 5)["seconds"] for _ in range(rounds * 4)
    )
    few, many = (_streaming_memory(scratch / f"folder-{count}", count) for count in (1_000, 10_000))
    rows = [
        ["Time for a 100 MB feed, against 10 MB", f"{time['large'] / time['small']:.1f}"],
        ["Peak memory for that feed, against its size", f"{best['large']['memory'] / large.stat().st_size:.2f}"],
        ["Time for its first 20 episodes, against all", f"{time['start'] / time['large']:.3f}"],
        ["Speed of a batch with two jobs, against one", f"{speedup:.2f}"],
        ["Peak memory of `parse --json` on 10,000 feeds, against 1,000", f"{many / few:.2f}"],
    ]
    print_table("Scaling", ["Measure", "Ratio"], rows)


def _streaming_memory(folder: Path, count: int) -> int:
    for number in range(count):
        generate.feed(folder / f"{number}.xml", 20_000, seed=number)
    return command_memory("parse", "--json", folder)
