"""The targets for soups on bounded boards."""
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from comparison.report import Row, duration, mebibytes, rate
from comparison.setup import GENERATIONS, Setup, soup
from comparison.timing import best_of, execute

HUGE_SIDE = 65536


def peer_rate(*command: object) -> float:
    return float(execute(command).output)


def two_threads(setup: Setup, engine: str, side: int, generations: int, target: float) -> Row:
    measure = partial(setup.updates_per_second, engine, side, generations=generations)

    def two_processes() -> float:
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(measure, (1, 1)))

    ours, apart = best_of(setup.rounds, max, partial(measure, 2), two_processes)
    return Row(f"{engine}, {side}², two threads", rate(ours),
               f"two one-thread runs together, {rate(apart)}", ours / apart, target)


def byte(setup: Setup) -> Iterator[Row]:
    """The byte engine"""
    for side, target in ((512, 1.5), (2048, 1.5), (4096, 1.2)) if setup.lemire else ():
        ours, theirs = best_of(setup.rounds, max,
                               partial(setup.best_updates_per_second, "byte", side),
                               partial(peer_rate, setup.lemire, side, GENERATIONS))
        yield Row(f"byte, {side}², one thread", rate(ours), f"SIMDgameoflife, {rate(theirs)}",
                  ours / theirs, target, peer="SIMDgameoflife")
    # Long enough for two processes to overlap. The byte grid's speed does not depend on the cells.
    yield two_threads(setup, "byte", 2048, 4 * GENERATIONS, 0.8)

    small, large = (setup.run(*soup(side), "--gens", 2, "--engine", "byte").peak_bytes
                    for side in (8192, 16384))
    yield Row("memory for each further cell, to one decimal", f"{mebibytes(large)} at 16384²",
              f"{mebibytes(small)} at 8192²", round((large - small) / (16384**2 - 8192**2), 1), 2,
              at_most=True, unit=" bytes")


def packed(setup: Setup) -> Iterator[Row]:
    """The packed engine"""
    algorithms = ("avx2", "avx22", "avx23")
    cases = ((512, 1, 1.5), (4096, 1, 2), (16384, 1, 2), (16384, 2, 3))
    for side, threads, target in cases if setup.lifealg else ():
        ours, *peers = best_of(
            setup.rounds, max, partial(setup.best_updates_per_second, "packed", side, threads),
            *(partial(peer_rate, setup.lifealg, name, side, GENERATIONS, threads)
              for name in algorithms))
        theirs, name = max(zip(peers, algorithms))
        yield Row(f"packed, {side}², {'one thread' if threads == 1 else 'two threads'}", rate(ours),
                  f"lifealg {name}, {rate(theirs)}", ours / theirs, target, peer="lifealg")
    yield two_threads(setup, "packed", 16384, GENERATIONS, 0.85)

    rules = {"Life": "B3/S23", "HighLife": "B36/S23", "Day & Night": "B3678/S34678"}
    life, *others = best_of(setup.rounds, max, *(
        partial(setup.best_updates_per_second, "packed", 4096, 1, rule)
        for rule in rules.values()))
    for name, speed in zip(list(rules)[1:], others):
        yield Row(f"{name}, 4096²", rate(speed), f"B3/S23, {rate(life)}", speed / life, 0.5)


def huge(setup: Setup) -> Iterator[Row]:
    """A 65536² torus"""
    large, small = best_of(setup.rounds, max, *(
        partial(setup.updates_per_second, "packed", side) for side in (HUGE_SIDE, 4096)))
    yield Row("time a cell, one thread", rate(large), f"4096², {rate(small)}", small / large, 1.25,
              at_most=True)

    brief = setup.run(*soup(HUGE_SIDE), "--gens", 10)
    yield Row("memory for a soup", mebibytes(brief.peak_bytes), "", brief.peak_bytes / 2**30, 1.25,
              at_most=True, unit=" GiB")

    file = setup.scratch / "glider.rle"
    file.write_text("x = 3, y = 3\nbo$2bo$3o!\n")
    glider = setup.run(file, "--size", f"{HUGE_SIDE}x{HUGE_SIDE}", "--gens", 10000)
    ten_seconds = brief.field("step_seconds")
    yield Row("one glider, 10,000 generations, whole process", duration(glider.seconds),
              f"stepping the soup 10 generations, {duration(ten_seconds)}",
              ten_seconds / glider.seconds, 1)
    yield Row("memory for that glider", mebibytes(glider.peak_bytes), "",
              glider.peak_bytes / 2**20, 100, at_most=True, unit=" MiB")
