#!/usr/bin/env python3
"""Measure Petri beside its peers, and print the results as Markdown.

Rows whose peer is not given are left out. Use a quiet machine with two cores or more. The exit
status is 1 if a program fails or gives a wrong population.

The two grid peers are programs that print one number: cell updates a second on a 0.37 soup, in the
best of as many runs as fit in 0.4 s, which is how `petri bench` times Petri.
  LEMIRE SIDE GENERATIONS                      built on lemire/SIMDgameoflife
  LIFEALG ALGORITHM SIDE GENERATIONS THREADS   built on rokicki/lifealg (avx2, avx22 or avx23)

A section may have its own number of rounds, as in `torus:3`.

The plane's cases are a tab-separated table with the columns file, gens and population. A file is
relative to the table, or with "golly:" in front to Golly's patterns. The columns algorithm and step
may give bgolly's best settings; otherwise they are found by trying.

The tables and constructions have such cases too, with a column group for their means. A file with
"gol_engines:" in front is in your copy of das67333/gol_engines, which --gol-engines names.
"""
import argparse
import shutil
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from comparison import ash, golly, grids, scripts, window, workloads
from comparison.report import Row, duration, plot, table
from comparison.setup import Setup, soup
from comparison.timing import Failure, execute

TOOLS = Path(__file__).resolve().parent
SECTIONS = {section.__name__: section for section in (
    grids.byte, grids.packed, grids.rules, grids.huge, grids.snapshot, golly.torus, golly.rle,
    golly.plane, ash.soups, ash.boards, golly.giants, golly.constructions, golly.tables,
    golly.families, golly.small_ranges, golly.memory, grids.widths, workloads.census,
    workloads.stress, scripts.scripts, window.window)}


def section_and_rounds(text: str) -> tuple[str, int | None]:
    name, colon, rounds = text.partition(":")
    if name not in SECTIONS:
        raise argparse.ArgumentTypeError(f"no section is called {name}")
    if colon and not (rounds.isdecimal() and int(rounds) > 0):
        raise argparse.ArgumentTypeError(f"the rounds in {text} must be 1 or more")
    return name, int(rounds) if colon else None


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("sections", nargs="*", type=section_and_rounds, metavar="SECTION[:ROUNDS]",
        help=f"{', '.join(SECTIONS)} (default: all)")
    add("--petri", type=Path, default=TOOLS.parent / "build/petri")
    add("--lemire", type=Path)
    add("--lifealg", type=Path)
    add("--bgolly", type=Path, default=shutil.which("bgolly"), help="(default: the one on the PATH)")
    add("--earlier", type=Path, metavar="PETRI", help="another build, to set rules and collections beside")
    add("--giants", type=Path, metavar="TABLE", help="cases like the plane's, for HashLife in one step")
    add("--plane-cases", type=Path, metavar="TABLE", default=TOOLS / "plane_cases.tsv",
        help="(default: tools/plane_cases.tsv)")
    add("--table-cases", type=Path, metavar="TABLE", default=TOOLS / "table_cases.tsv",
        help="(default: tools/table_cases.tsv)")
    add("--construction-cases", type=Path, metavar="TABLE", default=TOOLS / "construction_cases.tsv",
        help="(default: tools/construction_cases.tsv)")
    add("--gol-engines", type=Path, metavar="FOLDER", help="the one that holds its res folder")
    add("--golly-patterns", type=Path, default="/usr/share/golly/Patterns", metavar="FOLDER")
    add("--rounds", type=int, default=5, help="runs to take the best of (default: 5)")
    add("--limit", type=float, default=120, metavar="SECONDS",
        help="for each try at bgolly's best settings (default: 120)")
    add("--plot", type=Path, metavar="FILE", help="also draw the ratios to the peers, as SVG")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")
    return arguments


def measure(setup: Setup, name: str) -> tuple[list[Row], bool]:
    """A section's rows, and whether it came to its end."""
    rows = []
    try:
        for row in SECTIONS[name](setup):
            rows.append(row)
    except (Failure, OSError) as error:
        print(f"compare.py: {name}: {error}", file=sys.stderr)
        return rows, False
    if not rows:
        print(f"compare.py: {name}: left out, as its peer is not given", file=sys.stderr)
    return rows, True


def main() -> int:
    arguments = parse_arguments()
    about = execute([arguments.petri, "bench", *soup(64), "--engine", "byte", "--json"])
    machine = f"{about.field('cpu')}, {about.field('instruction_set')}"
    print(f"{machine}. G/s is billions of cell updates a second.\n")
    all_rows, status = [], 0
    with tempfile.TemporaryDirectory() as scratch:
        setup = Setup(arguments.petri, arguments.lemire, arguments.lifealg, arguments.bgolly,
                      arguments.earlier, arguments.giants, arguments.plane_cases,
                      arguments.table_cases, arguments.construction_cases, arguments.golly_patterns,
                      arguments.gol_engines, arguments.rounds, arguments.limit, Path(scratch))
        for name, own_rounds in arguments.sections or [(name, None) for name in SECTIONS]:
            rounds, start = own_rounds or arguments.rounds, time.monotonic()
            rows, whole = measure(replace(setup, rounds=rounds), name)
            if rows:
                print(table(SECTIONS[name].__doc__ or name, rows))
                print(f"`{name}`: best of {rounds}, in {duration(time.monotonic() - start)}.\n",
                      flush=True)
            all_rows += rows
            status |= not whole
            if arguments.plot:  # Each time, so that a run that is cut short leaves one.
                arguments.plot.write_text(plot(machine, all_rows))
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, OSError) as failure:
        sys.exit(f"compare.py: {failure}")
