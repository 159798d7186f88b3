"""`episodes download` against curl, from a server on loopback."""

import json
import os
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import EPISODES, command_memory, print_table

SMALL, LARGE = 10_000_000, 1_000_000_000
BLOCK = b"ID3" + os.urandom(1_000_000 - 3)


class Media(BaseHTTPRequestHandler):
    """Sends as many bytes as the path names."""

    def do_GET(self) -> None:
        size = int(self.path[1:])
        self.send_response(200)
        self.send_header("Content-Length", str(size))
        self.end_headers()
        for _ in range(size // len(BLOCK)):
            self.wfile.write(BLOCK)

    def log_message(self, format: str, *args: object) -> None:
        pass


def download(address: str, folder: Path) -> tuple[float, int]:
    """The seconds that the command takes, and its peak memory."""
    index, feed = folder / "index.sqlite", folder / "feed.xml"
    feed.write_text(f'<rss><channel><item><title>One</title><enclosure url="{address}"/></item></channel></rss>')
    added = json.loads(subprocess.check_output([EPISODES, "add", "--json", "--db", index, feed]))
    start = time.perf_counter()
    memory = command_memory("download", "--db", index, *added["feeds"][0]["addedIDs"])
    return time.perf_counter() - start, memory


def curl(address: str, folder: Path, syncs: bool) -> tuple[float, int]:
    file = str(folder / "file")
    seconds = timed(["curl", "--silent", "--fail", "--output", file, address])
    return seconds + (timed(["sync", file]) if syncs else 0), 0


def timed(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def compare(server: str, parent: Path, rounds: int) -> dict[str, float]:
    """Medians of rounds, in which the contestants take turns."""

    def fresh(fetch: Callable[[str, Path], tuple[float, int]], size: int) -> tuple[float, int]:
        os.sync()
        with tempfile.TemporaryDirectory(dir=parent) as folder:
            return fetch(f"{server}/{size}", Path(folder))

    figures: dict[str, list[float]] = {}
    for _ in range(rounds * 3):
        # Whoever goes first would pay for memory that a virtual machine has given back to its host.
        fresh(partial(curl, syncs=False), LARGE)
        seconds, memory = fresh(download, LARGE)
        plain, synced = (fresh(partial(curl, syncs=syncs), LARGE)[0] for syncs in (False, True))
        measured = {
            "GB/s": LARGE / 1e9 / seconds,
            "Speed against `curl`, which does not wait for the disk": plain / seconds,
            "Speed against `curl` and then `sync`": synced / seconds,
            "Peak MB": memory / 1e6,
            "Peak memory against a file of 10 MB": memory / fresh(download, SMALL)[1],
        }
        for name, value in measured.items():
            figures.setdefault(name, []).append(value)
    return {name: statistics.median(values) for name, values in figures.items()}


def report(_: list[Path], scratch: Path, rounds: int) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Media)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    in_memory, on_disk = (compare(address, parent, rounds) for parent in (Path("/dev/shm"), scratch))
    server.shutdown()
    rows = [[name, f"{in_memory[name]:.2f}", f"{on_disk[name]:.2f}"] for name in on_disk]
    print_table("Downloading 1 GB", ["`episodes download`", "To a folder in memory", "To the disk"], rows)
