"""CPython's side of the benchmark. benches/harness/peer.rs describes the exchange."""

import json
import sys
import time
import zlib

setup = json.loads(sys.stdin.buffer.readline())
tables = {
    "vowels": bytes.maketrans(b"aeiou", b"AEIOU"),
    "cipher": bytes((byte * 7 + 3) % 256 for byte in range(256)),
    "template": b"%5d %s\r\n",
}


def prepared(text, noise):
    text, noise = bytes.fromhex(text), bytes.fromhex(noise)
    return text, noise, noise.hex(), noise.hex(" "), bytearray(text), len(text), noise[::2]


def compiled(statements):
    """The loop is written out, so that no call of a Python function is timed."""
    scope, names = {}, "text, noise, digits, spaced, a, n, half"
    defaults = ", ".join(f"{name}={table!r}" for name, table in tables.items())
    *first, last = statements.split("; ")
    last = f"{last}; result = None" if last.startswith("del ") or " = " in last else f"result = {last}"
    exec(f"def run(cases, passes, {defaults}):\n for _ in range(passes):\n  for {names} in cases: {statements}", scope)
    exec(f"def answer({names}, {defaults}): {'; '.join([*first, last])}; return result, a", scope)
    return scope


operations = [compiled(statements) for statements in setup["operations"]]
sets = {}
for line in sys.stdin.buffer:
    index, passes = map(int, line.split())
    operation, inputs = operations[index // len(setup["sets"])], setup["sets"][index % len(setup["sets"])]
    if not passes:
        answers = [operation["answer"](*prepared(*pair)) for pair in inputs]
        print(zlib.crc32(repr(answers).encode()), flush=True)
        sets[index] = [prepared(*pair) for pair in inputs]
        continue
    start = time.perf_counter_ns()
    operation["run"](sets[index], passes)
    print(time.perf_counter_ns() - start, flush=True)
