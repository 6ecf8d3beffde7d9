"""Runs benchmarks, puts their output into docs/performance.md, and draws its chart from that.

    python3 scripts/figures.py [BENCHMARK ...]

With no benchmark it only draws the chart. docs/performance.md names the variables that find the peers.
"""

import html
import math
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE, CHART = ROOT / "docs/performance.md", ROOT / "docs/performance.svg"

# A bar's label, the start of its table's caption, and its column.
BARS = [
    ("pyformat! over format!", "Literals", "over `format!`"),
    ("pyformat! over C++ {fmt}, compiled", "Literals", "over {fmt}"),
    ("pywrite! over write!", "Into a `String`", "`pywrite!` over `write!`"),
    ("A parsed Template over format!", "Templates parsed once", "over `format!`"),
    ("Parsed on every call over format!", "Templates parsed on every call", "over `format!`"),
    ("Parsed on every call over other crates", "Templates parsed on every call", "over the fastest crate"),
    ("repr of a list over CPython", "The repr of a list", "over CPython"),
    ("Other types and specs over CPython", "Single values", "over CPython"),
    ("UStr, 10 characters, over CPython", "UStr: 10 characters", "UCS-2"),
    ("UStr, a whole book, over CPython", "UStr: The whole text", "UCS-2"),
    ("Utf8Str, 10 characters, over std", "Utf8Str: 10 characters", "UCS-2 over std"),
    ("Utf8Str, a whole book, over std", "Utf8Str: The whole text", "UCS-2 over std"),
    ("UTF-8 both ways over CPython", "Whole texts", "over CPython"),
    ("UTF-8 both ways over simdutf", "Whole texts", "over simdutf"),
]


def run(benchmark):
    """Its tables, each under a bold caption."""
    features = ["--features", "stringzilla"] if benchmark == "methods" else []
    command = ["cargo", "bench", "--quiet", "--bench", benchmark, *features]
    output = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    if missing := re.search(r"^Set \w+ to .*", output, re.M):
        sys.exit(missing[0])
    return re.sub(r"\n*^([^|\n].*)\n+", r"\n\n**\1**\n\n", output, flags=re.M).strip()


def ratios(page, caption, column):
    """The ratio of each row, and their geometric mean."""
    table = re.search(rf"^\*\*{re.escape(caption)}.*\n\n((?:\|.*\n)+)", page, re.M)[1]
    titles, _, *rows = [[cell.strip(" *") for cell in re.split(r"(?<!\\)\|", line)] for line in table.splitlines()]
    *each, mean, _ = [row[titles.index(column)] for row in rows]
    return [float(cell[:-1]) for cell in each if cell != "-"], float(mean[:-1])


def chart(page):
    left, width, top, pitch, least, most = 280, 520, 56, 26, 0.25, 64
    bottom = top + pitch * len(BARS)

    def x(ratio):
        return round(left + width * math.log(min(max(ratio, least), most) / least, most / least), 1)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 870 {bottom + 30}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="12" y="22" font-weight="bold">Times the speed of a peer</text>',
        f'<text x="12" y="40" fill="#555">A bar is the geometric mean, and a dot is one row. Red rows lose. The scale ends at {least}x and {most}x.</text>',
    ]
    for tick in (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64):
        parts.append(f'<path d="M{x(tick)} {top}V{bottom}" stroke="{"#333" if tick == 1 else "#ddd"}"/>')
        parts.append(f'<text x="{x(tick)}" y="{bottom + 18}" text-anchor="middle" fill="#555">{tick}x</text>')
    for index, (label, caption, column) in enumerate(BARS):
        (each, mean), y = ratios(page, caption, column), top + pitch * index + pitch // 2
        parts.append(f'<text x="{left - 12}" y="{y + 4}" text-anchor="end">{html.escape(label)}</text>')
        parts.append(f'<path d="M{x(1)} {y}H{x(mean)}" stroke="#a9c8e8" stroke-width="16"/>')
        for ratio in each:
            colour = "#c0392b" if ratio < 1 else "#1f4e79"
            parts.append(f'<circle cx="{x(ratio)}" cy="{y}" r="2.5" fill="{colour}" fill-opacity=".7"/>')
        parts.append(f'<text x="860" y="{y + 4}" text-anchor="end" font-weight="bold">{mean:.1f}x</text>')
    return "\n".join([*parts, "</svg>\n"])


def main():
    for benchmark in sys.argv[1:]:
        start, end = f"<!-- {benchmark} -->", f"<!-- /{benchmark} -->"
        if start not in PAGE.read_text("utf-8"):
            sys.exit(f"docs/performance.md has no place for a benchmark {benchmark!r}")
        tables, page = run(benchmark), PAGE.read_text("utf-8")
        PAGE.write_text(f"{page[:page.index(start)]}{start}\n\n{tables}\n\n{page[page.index(end):]}", "utf-8")
    CHART.write_text(chart(PAGE.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
