"""Lua scripts, in `petri script` and in Golly's own window."""
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from comparison.report import Row, digits, duration
from comparison.setup import Setup
from comparison.timing import Failure, execute
from comparison.window import virtual_screen

SCRIPT = Path(__file__).resolve().with_suffix(".lua")
Times = dict[str, tuple[float, str]]  # The seconds a call and a checksum, by case.


def take_times(file: Path) -> Times:
    lines = [line.split("\t") for line in file.read_text().splitlines()]
    file.unlink()
    return {name: (float(seconds), checksum) for name, seconds, checksum in lines}


def in_petri(setup: Setup) -> Times:
    execute([setup.petri, "script", SCRIPT], environment={"XDG_DATA_HOME": str(setup.scratch)})
    return take_times(setup.scratch / "petri/script-data/times.tsv")


def in_golly(setup: Setup, golly: str, display: str) -> Times:
    file = setup.scratch / ".golly/times.tsv"
    environment = os.environ | {"HOME": str(setup.scratch), "DISPLAY": display}
    with subprocess.Popen([golly, str(SCRIPT)], env=environment, stderr=subprocess.DEVNULL) as process:
        deadline = time.monotonic() + setup.limit_seconds
        while not file.exists() and process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.2)
        process.kill()
    if not file.exists():
        raise Failure(f"{golly} did not finish {SCRIPT.name}")
    return take_times(file)


def call_time(seconds: float) -> str:
    if seconds >= 1e-3:
        return duration(seconds)
    return f"{digits(seconds * 1e9)} ns" if seconds < 1e-6 else f"{digits(seconds * 1e6)} µs"


def scripts(setup: Setup) -> Iterator[Row]:
    """One call from a script, beside Golly (every checksum equals its own)"""
    golly = shutil.which("golly") or shutil.which("golly", path="/usr/games")
    if not golly:
        return
    with virtual_screen() as display:
        rounds = [(in_petri(setup), in_golly(setup, golly, display)) for _ in range(setup.rounds)]
    ratios = []
    for case in rounds[0][0]:
        if len({side[case][1] for both in rounds for side in both}) != 1:
            raise Failure(f"{case}: the cells differ from Golly's")
        ours, theirs = (min(times[case][0] for times in side) for side in zip(*rounds))
        ratios.append(theirs / ours)
        yield Row(case, call_time(ours), f"Golly, {call_time(theirs)}", theirs / ours)
    yield Row("geometric mean on scripts", "", "", statistics.geometric_mean(ratios), peer="Golly")
