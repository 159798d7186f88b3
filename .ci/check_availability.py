"""Fails if the code uses, unguarded, a declaration that the oldest supported Apple systems lack.

Usage: check_availability.py DEBUG_BUILD_FOLDER [COMPILER_FLAG...]

The compiler checks this only for an Apple target. But Linux's libraries carry Apple's `@available` marks, and the
compiler can list what a file refers to. The parts of Foundation that are Objective-C on Apple systems have few marks.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Version = tuple[int, int]
Versions = dict[str, Version]

OLDEST: Versions = {"iOS": (16, 0), "macOS": (13, 0), "tvOS": (16, 0)}
SYSTEM_MODULES = [
    "Swift",
    "_Concurrency",
    "_StringProcessing",
    "Dispatch",
    "Foundation",
    "FoundationEssentials",
    "FoundationInternationalization",
    "FoundationNetworking",
    "Observation",
    "Synchronization",
]
# `&*` became a requirement of FixedWidthInteger in iOS 18. For an older system the compiler takes the extension's.
WITH_OLDER_TWIN = {"s:s17FixedWidthIntegerP2amoiyxx_xtFZ"}
TOO_NEW = "func probe() async { await withDiscardingTaskGroup { _ in } }"


def output_of(*words: str) -> str:
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout


def system_declarations(scratch: Path) -> dict[str, Versions]:
    """The versions that introduced each declaration, by its unique name."""
    target = json.loads(output_of("swift", "-print-target-info"))["target"]["triple"]
    for module in SYSTEM_MODULES:
        options = ["-target", target, "-output-dir", str(scratch), "-skip-synthesized-members"]
        output_of("swift", "symbolgraph-extract", "-module-name", module, *options)
    return {
        symbol["identifier"]["precise"]: {
            mark["domain"]: (mark["introduced"]["major"], mark["introduced"].get("minor", 0))
            for mark in symbol.get("availability", [])
            if mark.get("domain") in OLDEST and "introduced" in mark
        }
        for graph in scratch.glob("*.symbols.json")
        for symbol in json.loads(graph.read_text())["symbols"]
    }


def syntax_trees(module: str, files: list[str], flags: list[str]) -> Iterator[dict[str, Any]]:
    options = ["-swift-version", "6", "-parse-as-library", "-module-name", module, "-package-name", package_name()]
    with tempfile.TemporaryDirectory() as folder:
        dumps = {file: {"ast-dump": f"{folder}/{number}.json"} for number, file in enumerate(files)}
        file_map = Path(folder) / "map.json"
        file_map.write_text(json.dumps(dumps))
        options += ["-enable-batch-mode", "-output-file-map", str(file_map)]
        output_of("swiftc", "-dump-ast", "-dump-ast-format", "json", *options, *flags, *files)
        for dump in dumps.values():
            yield json.loads(Path(dump["ast-dump"]).read_text())


def package_name() -> str:
    """SwiftPM makes it from the folder's name, and `package` declarations are visible only under it."""
    return "".join(letter if letter.isalnum() else "_" for letter in Path.cwd().name.lower())


def raised(versions: Versions, marks: list[dict[str, Any]]) -> Versions:
    """The oldest systems on which code behind these `@available` or `#available` marks runs."""
    result = dict(versions)
    for mark in marks:
        number = mark.get("introduced") or mark.get("version")
        if mark.get("domain") in result and number:
            major, minor, *_ = map(int, f"{number}.0".split("."))
            result[mark["domain"]] = max(result[mark["domain"]], (major, minor))
    return result


def references(node: object, versions: Versions) -> Iterator[tuple[dict[str, str], Versions]]:
    """Each reference to a declaration, with the oldest systems on which it is reached."""
    if isinstance(node, list):
        for child in node:
            yield from references(child, versions)
    elif isinstance(node, dict):
        if "decl_usr" in node:
            yield node, versions
        versions = raised(versions, node.get("attrs", []))
        conditions = [condition for condition in node.get("conditions", []) if condition["_kind"] == "#available"]
        guarded = raised(versions, [query for condition in conditions for query in condition["queries"]])
        for key, child in node.items():
            # For a loop, the compiler itself picks a `next` that the system has.
            if key != "next_call":
                yield from references(child, guarded if key == "then_stmt" else versions)


def faults(tree: dict[str, Any], declarations: dict[str, Versions]) -> set[str]:
    return {
        f"{tree['filename']}: {reference['base_name']} needs {system} {needed[0]}.{needed[1]}"
        for reference, versions in references(tree, OLDEST)
        for system, needed in declarations.get(reference["decl_usr"], {}).items()
        if needed > versions[system] and reference["decl_usr"] not in WITH_OLDER_TWIN
    }


def main() -> None:
    build = Path(sys.argv[1])
    flags = ["-I", str(build / "Modules"), *sys.argv[2:]]
    with tempfile.TemporaryDirectory() as name:
        declarations = system_declarations(Path(name))
        probe = Path(name) / "Probe.swift"
        probe.write_text(TOO_NEW)
        if not any(faults(tree, declarations) for tree in syntax_trees("Probe", [str(probe)], [])):
            sys.exit("This compiler's listings have changed: a call that is known to be too new was not found.")

    found: set[str] = set()
    used: set[str] = set()
    for folder in sorted(Path("Sources").iterdir()):
        if not any(folder.rglob("*.swift")):
            continue
        # The build's own list also has the files that it has generated.
        files = (build / f"{folder.name}.build" / "sources").read_text().splitlines()
        for tree in syntax_trees(folder.name, files, flags):
            found |= faults(tree, declarations)
            used |= {reference["decl_usr"] for reference, _ in references(tree, OLDEST)} & declarations.keys()
    if found:
        sys.exit("\n".join(sorted(found)))
    print(f"None of the {len(used)} system declarations that the code uses is marked as too new.")


main()
