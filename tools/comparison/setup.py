"""What is compared with what."""
from dataclasses import dataclass
from pathlib import Path

from comparison.timing import Finished, execute

# A soup is still busy everywhere after this many, so no program gains by skipping still areas.
GENERATIONS = 256


def soup(side: int) -> list[str]:
    return ["--size", f"{side}x{side}", "--random", "0.37", "--seed", "1"]


@dataclass(frozen=True)
class Setup:
    petri: Path
    lemire: Path | None
    lifealg: Path | None
    bgolly: Path | None
    earlier: Path | None
    giants: Path | None
    plane_cases: Path
    table_cases: Path
    construction_cases: Path
    golly_patterns: Path
    gol_engines: Path | None
    rounds: int
    limit_seconds: float
    scratch: Path

    def run(self, *arguments: object) -> Finished:
        return execute([self.petri, "run", *arguments, "--json"])

    def bench(self, *arguments: object) -> Finished:
        return execute([self.petri, "bench", *arguments, "--json"])

    def updates_per_second(self, engine: str, side: int, threads: int = 1, rule: str = "B3/S23",
                           generations: int = GENERATIONS) -> float:
        done = self.run(*soup(side), "--gens", generations, "--engine", engine,
                        "--threads", threads, "--rule", rule)
        return side * side * generations / float(done.field("step_seconds"))

    def best_updates_per_second(self, engine: str, side: int, threads: int = 1,
                                rule: str = "B3/S23") -> float:
        """The best of as many runs as fit in 0.4 s: a CPU takes a millisecond to reach full speed."""
        done = self.bench(*soup(side), "--engine", engine, "--threads", threads, "--rule", rule)
        return float(done.field("cases")[0]["updates_per_second"])
