#!/usr/bin/env python3
"""Check which folder of source/ includes which.

A layer may include itself, the layers that its CMakeLists.txt names after USES, and whatever those
may include. Only ui includes SDL, and only a system's folder in base/os or ui/platform includes that
system's headers.

usage: check_layers.py [SOURCE_FOLDER]
"""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
SDL_HEADER = re.compile(r"SDL")
# Standard C++ headers have no ".h" and most libraries have a folder, so any other header that is
# not listed here is taken to be the system's.
LIBRARY_HEADERS = {"zlib.h", "png.h", "gif_lib.h", "utf8.h", "zstd.h", "zstd_errors.h"}
SYSTEM_HEADER = re.compile(r"[^/]+\.h$|(sys|linux|asm|arpa|net|netinet|mach|X11|emscripten)/|csignal$")


def declared_uses(source: Path) -> dict[str, set[str]]:
    uses = {}
    for build_file in source.glob("*/CMakeLists.txt"):
        text = re.sub(r"#.*", "", build_file.read_text())
        found = re.search(r"\bUSES\b(.*?)(\bLIBRARIES\b|\))", text, re.DOTALL)
        uses[build_file.parent.name] = set(found[1].split()) if found else set()
    return uses


def reachable(layer: str, uses: dict[str, set[str]]) -> set[str]:
    """The layers that `layer` uses, directly or not. It is among them only in a cycle."""
    seen: set[str] = set()
    waiting = list(uses.get(layer, ()))
    while waiting:
        if (other := waiting.pop()) not in seen:
            seen.add(other)
            waiting.extend(uses.get(other, ()))
    return seen


def objection(file: Path, header: str, quoted: bool, uses: dict[str, set[str]]) -> str | None:
    layer, folder = file.parts[0], header.split("/")[0]
    if ".." in header.split("/") or (quoted and folder not in uses):
        return "name it by its path from source/"
    if folder in uses:
        return None if folder in {layer, *reachable(layer, uses)} else f"{layer} may not use {folder}"
    if SDL_HEADER.match(header):
        return None if layer == "ui" else "only ui may include SDL"
    if SYSTEM_HEADER.match(header) and header not in LIBRARY_HEADERS:
        in_system_folder = file.parts[:2] in {("base", "os"), ("ui", "platform")} and len(file.parts) > 3
        return None if in_system_folder else "only a system's own folder may include its headers"
    return None


def faults(source: Path) -> Iterator[str]:
    uses = declared_uses(source)
    for layer in sorted(uses):
        if layer in reachable(layer, uses):
            yield f"{source / layer}/CMakeLists.txt: {layer} uses itself, by way of other layers"
    for path in sorted([*source.rglob("*.h"), *source.rglob("*.cpp")]):
        for number, line in enumerate(path.read_text().splitlines(), start=1):
            found = INCLUDE.match(line)
            if found and (why := objection(path.relative_to(source), found[2], found[1] == '"', uses)):
                yield f"{path}:{number}: includes {found[2]}: {why}"


def main(arguments: list[str]) -> int:
    source = Path(arguments[0]) if arguments else Path(__file__).resolve().parent.parent / "source"
    found = list(faults(source))
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
