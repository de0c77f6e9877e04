"""Long runs of soups, in which most of the board falls asleep."""
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from comparison.golly import checked_peak_bytes, race
from comparison.report import Row, duration
from comparison.setup import Setup
from comparison.timing import best_of, execute

# The rule, the soup's side and density, the generations, and bgolly's algorithm.
PLANE_CASES = (("B3/S23", 2048, 0.37, 20_000, "QuickLife"),
               ("B3/S2-i34q", 2048, 0.37, 8000, "QuickLife"),
               ("B2-a/S12", 2048, 0.1, 8000, "QuickLife"),
               ("B2/S34H", 2048, 0.3, 8000, "QuickLife"),
               ("23/3/3", 1024, 0.37, 4000, "Generations"))
BOARDS = {"Klein bottle": "K2048*,2048", "sphere": "S2048", "cross-surface": "C2048,2048",
          "shifted torus": "T2048+9,2048", "tube": "T0,2048", "strip": "P2048,0"}


def soup_on_the_plane(setup: Setup, rule: str, side: int, density: float) -> Path:
    file = setup.scratch / "ash.rle"
    setup.run("--size", f"{side}x{side}", "--random", density, "--seed", 1, "--rule", rule,
              "--gens", 0, "-o", file)
    file.write_text(file.read_text().replace(f":T{side},{side}", "", 1))
    return file


def soups(setup: Setup) -> Iterator[Row]:
    """Soups on the plane, beside bgolly (every population equals its own)"""
    if not setup.bgolly:
        return
    ratios = []
    for rule, side, density, generations, algorithm in PLANE_CASES:
        file = soup_on_the_plane(setup, rule, side, density)
        ours: list[object] = [file, "--gens", generations]
        theirs: list[object] = ["-a", algorithm, "-i", generations, "-m", generations, file]
        population = execute([setup.bgolly, *theirs]).output.split()[-1].replace(",", "")
        checked_peak_bytes(setup, ours, population)
        yield (row := race(setup, f"{rule}, {side}² at {density}, {generations:,} generations", ours, theirs))
        ratios.append(row.figure)
    yield Row("geometric mean on soups", "", "", statistics.geometric_mean(ratios), peer="bgolly")


def boards(setup: Setup) -> Iterator[Row]:
    """A 2048² soup of Life for 5,000 generations, on each kind of board"""
    file = soup_on_the_plane(setup, "B3/S23", 2048, 0.37)

    def seconds(board: str) -> float:
        return float(setup.run(file, "--rule", f"B3/S23:{board}", "--gens", 5000).field("step_seconds"))

    for name, board in BOARDS.items():
        ours, torus = best_of(setup.rounds, min, partial(seconds, board), partial(seconds, "T2048,2048"))
        yield Row(f"time on a {name}", duration(ours), f"a torus, {duration(torus)}", ours / torus)
