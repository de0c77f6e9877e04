"""The soup search and the stress test."""
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from comparison.report import Row, digits, duration, rate
from comparison.setup import Setup
from comparison.timing import Finished, best_of, execute

SEARCHES = (("Life", "B3/S23", 10_000), ("isotropic", "B3/S2-i34q", 2000),
            ("isotropic", "B2-a/S12", 1500), ("isotropic", "B2n3/S23-q", 3000),
            ("hexagonal", "B2/S34H", 3000), ("Generations", "23/3/3", 5000))
STRESS_BOARDS = (("packed", "4096x4096"), ("packed", "32768x32768"), ("packed", "100003x90001"),
                 ("byte", "16384x16384"))
STRESS_SECONDS = 10
VULKAN_DRIVERS = Path("/usr/share/vulkan/icd.d")


def search(setup: Setup, soups: int, *options: object) -> Finished:
    return execute([setup.petri, "census", "--soups", soups, *options, "--json"])


def census(setup: Setup) -> Iterator[Row]:
    """The soup search, on one thread"""
    def quickest(rule: str, soups: int) -> Finished:
        return min((search(setup, soups, "--rule", rule, "--seed", 1, "--threads", 1)
                    for _ in range(setup.rounds)), key=lambda done: float(done.field("seconds")))

    for kind, rule, soups in SEARCHES:
        seconds = quickest(rule, soups).field("seconds")
        yield Row(f"{kind}: {rule}, {soups:,} soups", duration(seconds), "", soups / seconds,
                  unit=" a second")

    explosive = quickest("345/2/4", 1000)
    yield Row("Star Wars (345/2/4), until it is given up", duration(explosive.field("seconds")), "",
              explosive.field("soups"), unit=" soups")

    soups = 200_000
    counts = {each["apgcode"]: each["count"]
              for each in search(setup, soups, "--seed", 7).field("objects")}
    objects = sum(counts.values())
    yield Row(f"blocks among the objects of {soups:,} soups of Life, seed 7",
              f"{digits(objects / soups)} objects a soup", "", 100 * counts["xs4_33"] / objects,
              unit="%")


def stress(setup: Setup) -> Iterator[Row]:
    """`petri stress`, checks included, beside `petri bench --gens 512` on the same board"""
    def updates_per_second(command: str, *options: object) -> float:
        done = execute([setup.petri, command, *options, "--json"],
                       environment={"PETRI_GPU": "llvmpipe"})
        case = done.field("cases")[0] if command == "bench" else json.loads(done.output)
        return float(case["updates_per_second"])

    has_software_gpu = any(VULKAN_DRIVERS.glob("lvp_icd*.json"))
    for engine, size in (*STRESS_BOARDS, *([("gpu", "8192x8192")] if has_software_gpu else [])):
        board = ("--engine", engine, "--size", size, *(() if engine == "gpu" else ("--threads", 2)))
        ours, plain = best_of(
            setup.rounds, max,
            partial(updates_per_second, "stress", *board, "--seconds", STRESS_SECONDS),
            partial(updates_per_second, "bench", *board, "--gens", 512))
        how = "Mesa's software driver" if engine == "gpu" else "two threads"
        yield Row(f"{engine}, {size}, {how}", rate(ours), f"bench, {rate(plain)}", ours / plain)
