"""CPython's side of the benchmark. benches/harness/peer.rs describes the exchange."""

import dataclasses
import datetime
import decimal
import enum
import io
import json
import sys
import time
import zlib
import zoneinfo


@dataclasses.dataclass
class Player:
    name: str
    score: float
    games: int


class Level(enum.Enum):
    Low = 1
    High = 2


NAMES = {**globals(), "Decimal": decimal.Decimal, "nan": float("nan"), "inf": float("inf")}


def compiled(source):
    """The loop is written out, so that no call of a Python function is timed."""
    scope = dict(NAMES)
    *first, last = source.split("\n")
    body = "".join(f"   {line}\n" for line in first)
    exec(f"def run(inputs, passes):\n for _ in range(passes):\n  for x in inputs:\n{body}   {last}", scope)
    exec(f"def answer(x):\n{body}   return {last}", scope)
    return scope


rows = [(compiled(source), eval(inputs, dict(NAMES))) for source, inputs in json.loads(sys.stdin.buffer.readline())]
for line in sys.stdin.buffer:
    index, passes = map(int, line.split())
    scope, inputs = rows[index]
    if not passes:
        print(zlib.crc32(repr([scope["answer"](x) for x in inputs]).encode()), flush=True)
        continue
    start = time.perf_counter_ns()
    scope["run"](inputs, passes)
    print(time.perf_counter_ns() - start, flush=True)
