"""The command on an index, against the same command on the files."""

import statistics
from pathlib import Path

from harness import command_time, print_table, swift


def report(files: list[Path], scratch: Path, rounds: int) -> None:
    ratios: dict[str, list[float]] = {}

    def compare(name: str, measured: list[object], yardstick: list[object]) -> None:
        ratio = command_time(*measured, "--quiet") / command_time(*yardstick, "--quiet")
        ratios.setdefault(name, []).append(ratio)

    index = scratch / "commands.sqlite"
    for _ in range(rounds):
        index.unlink(missing_ok=True)
        compare("`add`, against `parse --jobs 1`", ["add", "--db", index, *files], ["parse", "--jobs", 1, *files])
        compare("`list` from the index, against the files", ["list", "--db", index], ["list", *files])
        compare("The same with `--json`", ["list", "--json", "--db", index], ["list", "--json", *files])
        saving = swift("observe", scratch / "observed.sqlite")
        name = "Saving a position while another show's 1,200 rows are observed, against no observer"
        ratios.setdefault(name, []).append(saving["observed"] / saving["alone"])
    rows = [[name, f"{statistics.median(values):.2f}"] for name, values in ratios.items()]
    title = f"Using an index of {len(files)} feeds, whose file has {index.stat().st_size / 1e6:.0f} MB"
    print_table(title, ["Processor time", "Ratio"], rows)
