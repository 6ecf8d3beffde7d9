"""The Python twin of metrics.rs."""

import sys


def cell(value, places):
    if type(value) is float:
        return f"{value:,.{places}f}"
    return f"{value:,}" if type(value) is int else f"{value}"


places = int(sys.argv[1]) if len(sys.argv) > 1 else 3
header = ["model", "parameters", "loss", "accuracy", "converged"]
rows = [
    ["naïve Bayes", 2_048, None, 0.8125, True],
    ["logistic", 65_537, 0.4125, 0.87, True],
    ["forest", 1_250_000, 0.25, 1, True],
    ["transformer", 110_000_000, 12_345.678_5, float("nan"), False],
]

table = [header] + [[cell(value, places) for value in row] for row in rows]
widths = [max(len(row[i]) for row in table) for i in range(5)]

for number, row in enumerate(table):
    print(*(f"{row[i]:{'<' if i == 0 else '>'}{widths[i]}}" for i in range(5)), sep=" | ")
    if number == 0:
        print(*("-" * width for width in widths), sep="-+-")
print("%d models, %*s" % (len(rows), -12, f"{places=}"))
