"""The cases that are run beside bgolly. Every time is that of the whole process."""
import csv
import os
import statistics
from collections.abc import Iterator
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

from comparison.report import Row, duration, mebibytes
from comparison.setup import Setup, soup
from comparison.timing import Failure, Finished, best_of, execute

BUDGET_BYTES = 256 * 2**20
RANGE_RULES = {"Moore range 2": "R2,C0,M1,S7..12,B7..9,NM",
               "Moore range 3 with 4 states": "R3,C4,M1,S14..23,B14..18,NM",
               "Moore range 5": "Bugs",
               "Moore range 10": "R10,C0,M1,S124..211,B124..164,NM",
               "Moore range 50": "R50,C0,M1,S2850..4900,B2850..3800,NM",
               "von Neumann range 5 with 3 states": "R5,C3,M1,S17..29,B17..23,NN",
               "circular range 5": "R5,C0,M1,S27..46,B27..36,NC"}
SMALL_RANGE_PATTERNS = {"GunCollection": 800, "SlowShip": 50_000, "Jitterbug": 200_000}


def race(setup: Setup, case: str, ours: list[object], theirs: list[object],
         peer_note: str = "") -> Row:
    our_seconds, their_seconds = best_of(
        setup.rounds, min, lambda: setup.run(*ours).seconds,
        lambda: execute([setup.bgolly, "-q", "-q", *theirs]).seconds)
    return Row(case, duration(our_seconds), f"bgolly{peer_note}, {duration(their_seconds)}",
               their_seconds / our_seconds, peer="bgolly")


def soup_file(setup: Setup) -> Path:
    file = setup.scratch / "soup.rle"
    setup.run(*soup(4096), "--gens", 0, "-o", file)
    return file


def torus(setup: Setup) -> Iterator[Row]:
    """A torus from a file"""
    if setup.bgolly:
        file = soup_file(setup)
        yield race(setup, "4096² torus, 1,000 generations", [file, "--gens", 1000],
                   ["-m", 1000, file])


def rle(setup: Setup) -> Iterator[Row]:
    """Pattern files"""
    if setup.bgolly:
        file, copy = soup_file(setup), setup.scratch / "copy.rle"
        yield race(setup, "read and write a 4096² soup as RLE", [file, "--gens", 0, "-o", copy],
                   ["-m", 0, "-o", copy, file])


def bgolly_options(algorithm: str, step: int, generations: int, file: Path) -> list[object]:
    # Half of the machine's memory, as Petri takes, so that it need not collect garbage.
    megabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") // 2**21
    return ["-M", megabytes, "-a", algorithm, "-i", step, "-m", generations, file]


def best_for_bgolly(setup: Setup, generations: int, file: Path) -> tuple[str, int]:
    """The quickest algorithm and step of a few. Each try gets only as long as the best so far."""
    steps = [generations >> shift for shift in (0, 3, 6, 10)
             if generations % (1 << shift) == 0]
    tries = [("HashLife", steps[0]), ("QuickLife", steps[0]),
             *(("HashLife", step) for step in steps[1:])]
    best, limit = None, setup.limit_seconds
    for algorithm, step in tries:
        with suppress(Failure):  # Too slow, or too large for QuickLife.
            options = bgolly_options(algorithm, step, generations, file)
            limit = execute([setup.bgolly, "-q", "-q", *options], limit).seconds
            best = algorithm, step
    if best is None:
        raise Failure(f"bgolly does not finish {file.name} in {limit:g} s; raise --limit")
    return best


def checked_peak_bytes(setup: Setup, arguments: list[object], population: str) -> int:
    done = setup.run(*arguments)
    if str(done.field("population")) != population:
        raise Failure(f"{arguments[0]}: population {done.field('population')}, not {population}")
    return done.peak_bytes


def read_cases(setup: Setup, table: Path) -> Iterator[tuple[Path, int, dict[str, str]]]:
    """Each case's file, generations and columns."""
    for case in csv.DictReader(table.read_text().splitlines(), delimiter="\t"):
        collection, _, name = case["file"].rpartition(":")
        folder = {"": table.parent, "golly": setup.golly_patterns,
                  "gol_engines": setup.gol_engines}.get(collection)
        if folder is None:
            raise Failure(f"{table}: no folder is given for {case['file']}; see --help")
        yield folder / name, int(case["gens"]), case


def giant(setup: Setup, file: Path, generations: int, population: str) -> Row:
    ours: list[object] = [file, "--gens", generations]
    theirs = [setup.bgolly, "-q", "-q", *bgolly_options("HashLife", generations, generations, file)]
    our_bytes, their_bytes = checked_peak_bytes(setup, ours, population), 0

    def golly_seconds() -> float:
        nonlocal their_bytes
        done = execute(theirs)
        their_bytes = done.peak_bytes
        return done.seconds

    def step_seconds(threads: int) -> float:
        return float(setup.run(*ours, "--engine", "hashlife", "--threads", threads).field("step_seconds"))

    our_seconds, their_seconds, alone, paired = best_of(
        setup.rounds, min, lambda: setup.run(*ours).seconds, golly_seconds,
        lambda: step_seconds(1), lambda: step_seconds(2))
    return Row(f"{file.name.split('.')[0]}, {count(generations)} generations",
               f"{duration(our_seconds)}, {mebibytes(our_bytes)}; two threads {alone / paired:.2f}x one",
               f"{duration(their_seconds)}, {mebibytes(their_bytes)}", their_seconds / our_seconds)


def giants(setup: Setup) -> Iterator[Row]:
    """Large constructions, beside bgolly's HashLife in one step"""
    if not setup.bgolly or not setup.giants:
        return
    ratios = []
    for file, generations, case in read_cases(setup, setup.giants):
        yield (row := giant(setup, file, generations, case["population"]))
        ratios.append(row.figure)
    yield Row("geometric mean on the giants", "", "", statistics.geometric_mean(ratios), peer="bgolly")


def beside_one_step(setup: Setup, file: Path, generations: int, population: str,
                    algorithm: str) -> Row:
    def ours(petri: Path) -> Finished:
        done = execute([petri, "run", file, "--gens", generations, "--json"])
        if str(done.field("population")) != population:
            raise Failure(f"{file}: population {done.field('population')}, not {population}")
        return done

    def theirs(last_generation: int) -> Finished:  # A file need not start at generation 0.
        return execute([setup.bgolly, "-q", "-q", "-s", f"{setup.golly_patterns.parent}/Rules/",
                        *bgolly_options(algorithm, generations, last_generation, file)])

    rounds: list[list[Finished]] = []
    for _ in range(setup.rounds):
        first = ours(setup.petri)
        rounds.append([first, theirs(int(first.field("generation"))),
                       *([ours(setup.earlier)] if setup.earlier else [])])
    best = [min(runs, key=attrgetter("seconds")) for runs in zip(*rounds, strict=True)]
    costs = [f"{duration(done.seconds)}, {mebibytes(done.peak_bytes)}" for done in best]
    return Row(f"{file.name.split('.')[0]}, {count(generations)} generations", costs[0],
               "; earlier, ".join(costs[1:]), best[1].seconds / best[0].seconds)


def collection_rows(setup: Setup, table: Path, algorithm: str) -> Iterator[Row]:
    """A row for each case, and then one for each group of cases."""
    groups: dict[str, list[Row]] = {}
    for file, generations, case in read_cases(setup, table):
        yield (row := beside_one_step(setup, file, generations, case["population"], algorithm))
        groups.setdefault(case.get("group", "all"), []).append(row)
    for name, rows in groups.items():
        worst = min(rows, key=lambda row: row.figure)
        yield Row(f"{name} (geometric mean)", f"{len(rows)} cases",
                  f"worst: {worst.case}, {worst.figure:.2f}x",
                  statistics.geometric_mean(row.figure for row in rows), peer="bgolly")


def tables(setup: Setup) -> Iterator[Row]:
    """Golly's rule-table patterns, beside bgolly in one step"""
    if setup.bgolly:
        yield from collection_rows(setup, setup.table_cases, "RuleLoader")


def constructions(setup: Setup) -> Iterator[Row]:
    """The patterns of das67333/gol_engines, beside bgolly's HashLife in one step"""
    if setup.bgolly and setup.gol_engines:
        yield from collection_rows(setup, setup.construction_cases, "HashLife")


def families(setup: Setup) -> Iterator[Row]:
    """Range rules"""
    if not setup.bgolly:
        return
    file = setup.scratch / "range.rle"
    for name, rule in RANGE_RULES.items():
        setup.run("--size", "1024x1024", "--random", 0.45, "--seed", 1, "--rule", rule, "--gens", 0,
                  "-o", file)
        yield race(setup, f"{name}, 1024² torus, 400 generations", [file, "--gens", 400],
                   ["-a", "Larger than Life", "-i", 400, "-m", 400, file])


def small_ranges(setup: Setup) -> Iterator[Row]:
    """Golly's small patterns under range rules, on the plane"""
    for name, generations in SMALL_RANGE_PATTERNS.items() if setup.bgolly else ():
        file = setup.golly_patterns / f"Larger-than-Life/{name}.rle"
        yield race(setup, f"{name}, {generations:,} generations", [file, "--gens", generations],
                   ["-a", "Larger than Life", "-i", generations, "-m", generations, file])


def plane(setup: Setup) -> Iterator[Row]:
    """The unbounded plane (every population equals the table's)"""
    if not setup.bgolly:
        return
    ratios, appetites = [], []
    for file, generations, case in read_cases(setup, setup.plane_cases):
        ours: list[object] = [file, "--gens", generations]
        appetites.append((checked_peak_bytes(setup, ours, case["population"]), file.name, ours,
                          case["population"]))
        algorithm, step = ((case["algorithm"], int(case["step"])) if case.get("algorithm")
                           else best_for_bgolly(setup, generations, file))
        row = race(setup, f"{file.name.split('.')[0]}, {count(generations)} generations", ours,
                   bgolly_options(algorithm, step, generations, file),
                   f" {algorithm}, step {count(step)}")
        ratios.append(row.figure)
        yield row
    yield Row("geometric mean on the plane", "", "", statistics.geometric_mean(ratios), peer="bgolly")

    free_bytes, name, ours, population = max(appetites, key=lambda appetite: appetite[0])
    held_bytes = checked_peak_bytes(setup, [*ours, "--memory", BUDGET_BYTES], population)
    yield Row(f"{name} with --memory 256M, over that budget", mebibytes(held_bytes),
              f"with no budget, {mebibytes(free_bytes)}", held_bytes / BUDGET_BYTES)


def memory(setup: Setup) -> Iterator[Row]:
    """HashLife's memory on a long run (both populations are equal)"""
    ours: list[object] = [setup.golly_patterns / "HashLife/gotts-dots.mc", "--gens", 2**62]
    free = setup.run(*ours)
    held_bytes = checked_peak_bytes(setup, [*ours, "--memory", BUDGET_BYTES],
                                    str(free.field("population")))
    yield Row("memory for gotts-dots, 2^62 generations, with --memory 256M", mebibytes(held_bytes),
              f"with no budget, {mebibytes(free.peak_bytes)}", held_bytes / free.peak_bytes)


def count(number: int) -> str:
    return f"2^{number.bit_length() - 1}" if number.bit_count() == 1 else f"{number:,}"
