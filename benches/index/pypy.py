"""PyPy's side of the index benchmark. benches/harness/peer.rs describes the exchange."""

import json
import sys
import time

text, times, positions = json.loads(sys.stdin.buffer.readline())
text *= times


def run(text, positions):
    """The sum keeps the JIT from dropping the lookups, and `ord` lets it make no string for them."""
    total = 0
    for position in positions:
        total += ord(text[position])
    return total


for _ in range(5):
    run(text, positions)
for line in sys.stdin.buffer:
    _, passes = map(int, line.split())
    start = time.perf_counter_ns()
    for _ in range(passes):
        run(text, positions)
    print(time.perf_counter_ns() - start if passes else run(text, positions), flush=True)
