#!/usr/bin/env python3
"""Run clang-tidy on the units of a configured unity build, as many at once as there are cores.

clang-tidy spends most of its time in system headers, and a unity unit reads them once for many files.

usage: tidy.py BUILD_FOLDER [LAYER...]
"""
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OPTIONS = [
    "--quiet",
    f"--config-file={ROOT / '.clang-tidy'}",
    # Highway would include each kernel once for every instruction set.
    "--extra-arg=-DHWY_COMPILE_ONLY_STATIC",
    "--extra-arg=-Wno-unknown-warning-option",
]


def units(build: Path, layers: list[str]) -> list[str]:
    """What is compiled in source/LAYER and tests/LAYER; with no layers, everything."""
    wanted = re.compile(rf"/(source|tests)/({'|'.join(map(re.escape, layers))})/" if layers else "")
    entries = json.loads((build / "compile_commands.json").read_text())
    files = {entry["file"] for entry in entries}
    return sorted(file for file in files if wanted.search(file.removeprefix(str(ROOT))))


def is_clean(build: Path, unit: str) -> bool:
    done = subprocess.run(["clang-tidy", "-p", str(build), *OPTIONS, unit],
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    print(re.sub(r"(?m)^\d+ warnings? .*generated\.\n", "", done.stdout), end="", flush=True)
    return done.returncode == 0


def main(arguments: list[str]) -> int:
    if not arguments:
        sys.exit(__doc__)
    build, layers = Path(arguments[0]), arguments[1:]
    for layer in layers:
        if not units(build, [layer]):
            sys.exit(f"tidy.py: nothing is compiled in source/{layer} or tests/{layer}")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: is_clean(build, unit), units(build, layers)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
