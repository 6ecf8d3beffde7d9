"""CPython's side of the repr benchmark. benches/harness/peer.rs describes the exchange."""

import json
import sys
import time

lists = json.loads(sys.stdin.buffer.readline())
for line in sys.stdin.buffer:
    index, passes = map(int, line.split())
    items = lists[index]
    start = time.perf_counter_ns()
    for _ in range(passes):
        repr(items)
    answer = str(time.perf_counter_ns() - start) if passes else repr(items)
    sys.stdout.buffer.write(answer.encode() + b"\n")
    sys.stdout.buffer.flush()
