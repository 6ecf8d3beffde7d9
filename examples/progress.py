"""The Python twin of progress.rs."""

import sys
from datetime import timedelta

DEFAULT = "{fraction:4.0%} |{bar:<20}| {done:>6,}/{total:,} [{elapsed}<{left}]"


def progress(done, total, seconds):
    fraction, rate = done / total, done / seconds
    return {
        "done": done,
        "total": total,
        "fraction": fraction,
        "bar": "█" * round(fraction * 20),
        "rate": rate,
        "elapsed": timedelta(seconds=seconds),
        "left": timedelta(seconds=round((total - done) / rate)),
    }


template = sys.argv[1] if len(sys.argv) > 1 else DEFAULT
for done, seconds in [(1_250, 7), (6_250, 41), (18_750, 95), (41_000, 4_000), (50_000, 4_321)]:
    print(template.format(**progress(done, 50_000, seconds)))
