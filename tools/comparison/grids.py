"""Soups on bounded boards."""
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from comparison.report import Row, duration, mebibytes, rate
from comparison.setup import GENERATIONS, Setup, soup
from comparison.timing import best_of, execute

HUGE_SIDE = 65536
KINDS_OF_RULE = (("Life", "B3/S23", 4096), ("Life", "B3/S23", 16384), ("Life-like", "B34/S34", 4096),
                 ("hexagonal", "B2/S34H", 4096), ("von Neumann", "B13/S012V", 4096),
                 ("Generations", "/2/3", 4096), ("Generations", "345/2/4", 4096),
                 ("Generations", "2/13/21", 4096), ("isotropic", "B2-a/S12", 4096),
                 ("marks", "LifeHistory", 2048), ("marks", "LifeSuper", 1024),
                 ("Investigator", "LifeInvestigator", 1024))


def peer_rate(*command: object) -> float:
    return float(execute(command).output)


def two_threads(setup: Setup, engine: str, side: int, generations: int) -> Row:
    measure = partial(setup.updates_per_second, engine, side, generations=generations)

    def two_processes() -> float:
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(measure, (1, 1)))

    ours, apart = best_of(setup.rounds, max, partial(measure, 2), two_processes)
    return Row(f"{engine}, {side}², two threads", rate(ours),
               f"two one-thread runs together, {rate(apart)}", ours / apart)


def byte(setup: Setup) -> Iterator[Row]:
    """The byte engine"""
    for side in (512, 2048, 4096) if setup.lemire else ():
        ours, theirs = best_of(setup.rounds, max,
                               partial(setup.best_updates_per_second, "byte", side),
                               partial(peer_rate, setup.lemire, side, GENERATIONS))
        yield Row(f"byte, {side}², one thread", rate(ours), f"SIMDgameoflife, {rate(theirs)}",
                  ours / theirs, peer="SIMDgameoflife")
    # Long enough for two processes to overlap. The byte grid's speed does not depend on the cells.
    yield two_threads(setup, "byte", 2048, 4 * GENERATIONS)

    small, large = (setup.run(*soup(side), "--gens", 2, "--engine", "byte").peak_bytes
                    for side in (8192, 16384))
    yield Row("memory for each further cell, to one decimal", f"{mebibytes(large)} at 16384²",
              f"{mebibytes(small)} at 8192²", round((large - small) / (16384**2 - 8192**2), 1),
              unit=" bytes")


def rules(setup: Setup) -> Iterator[Row]:
    """Each kind of rule, on one thread"""
    builds = [setup, *([replace(setup, petri=setup.earlier)] if setup.earlier else [])]
    for kind, rule, side in KINDS_OF_RULE:
        ours, *earlier = best_of(setup.rounds, max, *(
            partial(build.updates_per_second, "auto", side, rule=rule) for build in builds))
        case = f"{kind}: {rule}, {side}²"
        if earlier:
            yield Row(case, rate(ours), f"earlier, {rate(earlier[0])}", ours / earlier[0])
        else:
            yield Row(case, rate(ours), "", ours / 1e9, unit=" G/s")


def packed(setup: Setup) -> Iterator[Row]:
    """The packed engine"""
    algorithms = ("avx2", "avx22", "avx23")
    cases = ((512, 1), (4096, 1), (16384, 1), (16384, 2))
    for side, threads in cases if setup.lifealg else ():
        ours, *peers = best_of(
            setup.rounds, max, partial(setup.best_updates_per_second, "packed", side, threads),
            *(partial(peer_rate, setup.lifealg, name, side, GENERATIONS, threads)
              for name in algorithms))
        theirs, name = max(zip(peers, algorithms))
        yield Row(f"packed, {side}², {'one thread' if threads == 1 else 'two threads'}", rate(ours),
                  f"lifealg {name}, {rate(theirs)}", ours / theirs, peer="lifealg")
    yield two_threads(setup, "packed", 16384, GENERATIONS)

    rules = {"Life": "B3/S23", "HighLife": "B36/S23", "Day & Night": "B3678/S34678"}
    life, *others = best_of(setup.rounds, max, *(
        partial(setup.best_updates_per_second, "packed", 4096, 1, rule)
        for rule in rules.values()))
    for name, speed in zip(list(rules)[1:], others):
        yield Row(f"{name}, 4096²", rate(speed), f"B3/S23, {rate(life)}", speed / life)


def widths(setup: Setup) -> Iterator[Row]:
    """The packed engine on one thread, beside the limit of the CPU's vector logic"""
    limit = max(float(setup.bench(*soup(512), "--engine", "packed", "--threads", 1)
                      .field("packed_limit_updates_per_second")) for _ in range(setup.rounds))
    sides = (512, 768, 1024, 4096)
    speeds = best_of(setup.rounds, max, *(
        partial(setup.best_updates_per_second, "packed", side) for side in sides))
    for side, speed in zip(sides, speeds):
        yield Row(f"packed, {side}²", rate(speed), f"the limit, {rate(limit)}", speed / limit)


def huge(setup: Setup) -> Iterator[Row]:
    """A 65536² torus"""
    large, small = best_of(setup.rounds, max, *(
        partial(setup.updates_per_second, "packed", side) for side in (HUGE_SIDE, 4096)))
    yield Row("time a cell, one thread", rate(large), f"4096², {rate(small)}", small / large)

    brief = setup.run(*soup(HUGE_SIDE), "--gens", 10)
    yield Row("memory for a soup", mebibytes(brief.peak_bytes), "", brief.peak_bytes / 2**30,
              unit=" GiB")

    file = setup.scratch / "glider.rle"
    file.write_text("x = 3, y = 3\nbo$2bo$3o!\n")
    glider = setup.run(file, "--size", f"{HUGE_SIDE}x{HUGE_SIDE}", "--gens", 10000)
    ten_seconds = brief.field("step_seconds")
    yield Row("one glider, 10,000 generations, whole process", duration(glider.seconds),
              f"stepping the soup 10 generations, {duration(ten_seconds)}",
              ten_seconds / glider.seconds)
    yield Row("memory for that glider", mebibytes(glider.peak_bytes), "",
              glider.peak_bytes / 2**20, unit=" MiB")


def snapshot(setup: Setup) -> Iterator[Row]:
    """Keeping a 32768² soup"""
    start = [*soup(32768), "--gens", 0]
    alone = setup.run(*start)
    quick, slow = (setup.scratch / name for name in ("soup.petri", "soup.mc.gz"))
    for name, ours, theirs in (("make and save", [*start, "-o", quick], [*start, "-o", slow]),
                               ("open", [quick, "--gens", 0], [slow, "--gens", 0])):
        best = min((setup.run(*ours) for _ in range(setup.rounds)), key=lambda done: done.seconds)
        macrocell = setup.run(*theirs)
        yield Row(f"{name} as .petri, whole process", duration(best.seconds),
                  f".mc.gz, {duration(macrocell.seconds)}", macrocell.seconds / best.seconds)
        yield Row(f"memory to {name} it", mebibytes(best.peak_bytes),
                  f"the board alone, {mebibytes(alone.peak_bytes)}", best.peak_bytes / alone.peak_bytes)
