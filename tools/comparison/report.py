"""Results as Markdown tables and as an SVG plot."""
import math
from dataclasses import dataclass
from html import escape


@dataclass(frozen=True)
class Row:
    case: str
    ours: str
    beside: str
    figure: float
    unit: str = "x"
    peer: str = ""  # If set, `figure` is how many times as fast as this program Petri is.


def digits(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"


def rate(updates_per_second: float) -> str:
    return f"{digits(updates_per_second / 1e9)} G/s"


def duration(seconds: float) -> str:
    return f"{digits(seconds * 1e3)} ms" if seconds < 1 else f"{digits(seconds)} s"


def mebibytes(size_bytes: float) -> str:
    return f"{digits(size_bytes / 2**20)} MiB"


def table(title: str, rows: list[Row]) -> str:
    lines = [f"### {title}", "", "| case | Petri | beside | result |", "|---|--:|---|--:|"]
    lines += [f"| {row.case} | {row.ours} | {row.beside} | {digits(row.figure)}{row.unit} |"
              for row in rows]
    return "\n".join(lines) + "\n"


def plot(caption: str, rows: list[Row]) -> str:
    """A bar for each row that has a peer, on a logarithmic scale from 1x."""
    rows = [row for row in rows if row.peer]
    figures = [1.0, 4.0, *(row.figure for row in rows)]
    low, high = math.floor(math.log2(min(figures))), math.ceil(math.log2(max(figures)))
    left, span, top, pitch = 400, 400, 60, 24
    bottom = top + pitch * len(rows)

    def x_of(figure: float) -> int:
        return round(left + span * (math.log2(figure) - low) / (high - low))

    def text(x: int, y: int, words: str, anchor: str = "start") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'

    parts = ['<rect width="100%" height="100%" fill="#fff"/>',
             text(12, 22, "How many times as fast as its peer Petri is"),
             text(12, 42, caption)]
    for power in range(low, high + 1):
        x = x_of(2**power)
        parts += [f'<path d="M{x} {top}V{bottom}" stroke="{"#ddd" if power else "#888"}"/>',
                  text(x, bottom + 16, f"{2**power:g}x", "middle")]
    for index, row in enumerate(rows):
        y = top + pitch * index
        start, end = sorted((x_of(1), x_of(row.figure)))
        parts += [text(left - 8, y + 16, f"{row.case} ({row.peer})", "end"),
                  f'<rect x="{start}" y="{y + 5}" width="{end - start}" height="14" '
                  'fill="#2b8cbe"/>',
                  text(end + 6, y + 16, f"{digits(row.figure)}x")]
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{left + span + 60}" '
                      f'height="{bottom + 28}" font-family="sans-serif" font-size="12">',
                      *parts, "</svg>\n"])
