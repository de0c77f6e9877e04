"""Running programs and timing them."""
import json
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SLOW_SECONDS = 20


class Failure(Exception):
    """A program failed or gave a wrong answer."""


class OutOfTime(Failure):
    pass


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float  # Of the whole process.
    peak_bytes: int

    def field(self, name: str) -> Any:
        return json.loads(self.output)[name]


def forget_own_peak() -> None:
    """Linux starts a child's peak memory at its parent's, so none reads lower than this script's."""
    with suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")


def execute(command: Sequence[object], limit_seconds: float = 3600,
            environment: dict[str, str] | None = None) -> Finished:
    words = [str(word) for word in command]
    forget_own_peak()
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=output, stderr=errors,
                                   env=os.environ | (environment or {}))
        alarm = threading.Timer(limit_seconds, process.kill)
        alarm.daemon = True
        alarm.start()
        # Unlike Popen.wait, this tells how much memory the one child used.
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        alarm.cancel()
        output.seek(0)
        errors.seek(0)
        if seconds >= limit_seconds:
            raise OutOfTime(f"{' '.join(words)}: no answer in {limit_seconds:.3g} s")
        if process.returncode != 0:
            raise Failure(f"{' '.join(words)}: status {process.returncode}: {errors.read().strip()}")
        return Finished(output.read(), seconds, usage.ru_maxrss * 1024)


def best_of(rounds: int, best: Callable[[list[float]], float],
            *measures: Callable[[], float]) -> list[float]:
    """Each measure's best figure. They take turns, so that a busy spell slows them all alike.

    One that takes longer than SLOW_SECONDS evens out such spells itself, and is not repeated.
    """
    figures: list[list[float]] = [[] for _ in measures]
    slow = set()
    for _ in range(rounds):
        for index, measure in enumerate(measures):
            if index not in slow:
                start = time.perf_counter()
                figures[index].append(measure())
                if time.perf_counter() - start > SLOW_SECONDS:
                    slow.add(index)
    return [best(each) for each in figures]
