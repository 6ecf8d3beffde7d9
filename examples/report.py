"""The Python twin of report.rs."""

from collections import namedtuple

Region = namedtuple("Region", "name orders revenue last_year")

REGIONS = [
    Region("North America", 48_210, 3_904_112.5, 3_511_870.0),
    Region("Île-de-France", 9_377, 812_440.25, 845_002.75),
    Region("São Paulo", 15_064, 655_918.0, 498_310.4),
    Region("Κρήτη", 412, 30_275.9, 30_280.0),
    Region("Antarctica", 3, 187.125, 62.0),
]

width = max(len(region.name) for region in REGIONS)
total = Region("Total", *map(sum, list(zip(*REGIONS))[1:]))


def print_row(region):
    print(
        "{0.name:<{width}} {0.orders:>8,} {0.revenue:>14,.2f} {1:>7.1%} {2:>+z9.1%}".format(
            region,
            region.revenue / total.revenue,
            region.revenue / region.last_year - 1.0,
            width=width,
        )
    )


line = width + 42
print("{:=^{line}}".format(" Sales by region ", line=line))
print("{:<{width}} {:>8} {:>14} {:>7} {:>9}".format("Region", "Orders", "Revenue", "Share", "Growth", width=width))
print("{:-<{line}}".format("", line=line))
for region in REGIONS:
    print_row(region)
print("{:-<{line}}".format("", line=line))
print_row(total)
