"""CPython's side of the codec benchmark. peers.rs and benches/harness/peer.rs describe the exchange."""

import io
import sys
import time
from pathlib import Path


def read_row():
    operation, encoding, errors, path = input().split(" ", 3)
    data = Path(path).read_bytes()
    return operation, data.decode() if operation == "Encode" else data, encoding, errors


def run(passes, operation, data, encoding, errors):
    start = time.perf_counter_ns()
    if operation == "Encode":
        for _ in range(passes):
            data.encode(encoding, errors)
    elif operation == "Decode":
        for _ in range(passes):
            data.decode(encoding, errors)
    else:
        for _ in range(passes):
            for _ in io.TextIOWrapper(io.BytesIO(data), encoding, errors):
                pass
    return time.perf_counter_ns() - start


def answer(operation, data, encoding, errors):
    if operation == "Encode":
        numbers = data.encode(encoding, errors)
    elif operation == "Decode":
        numbers = map(ord, data.decode(encoding, errors))
    else:
        numbers = map(ord, "".join(line + "|" for line in io.TextIOWrapper(io.BytesIO(data), encoding, errors)))
    a, b = 1, 0
    for number in numbers:
        a += number
        b += a
    return b % 65521 << 16 | a % 65521


rows = [read_row() for _ in range(int(input()))]
for line in sys.stdin:
    index, passes = map(int, line.split())
    print(run(passes, *rows[index]) if passes else answer(*rows[index]), flush=True)
