"""CPython's side of the methods benchmark. benches/harness/peer.rs describes the exchange."""

import itertools
import json
import random
import re
import sys
import time
import zlib

setup = json.loads(sys.stdin.buffer.readline())
table = str.maketrans("aeiou", "AEIOU", ",.")


def prepared(text, needles):
    stored = str.encode if setup["bytes"] else str
    words, text = [stored(word) for word in text.split()], stored(text)
    other = text[:-1] + text[-1:]
    return [(text, stored(absent), stored(word), words, other) for absent, word in needles]


sets = [[case for text, needles in inputs for case in prepared(text, needles)] for inputs in setup["sets"]]
random.seed(393)
orders = [
    itertools.cycle([random.sample(cases, len(cases)) for _ in range(setup["orders"])] if setup["orders"] > 1 else [cases])
    for cases in sets
]
arguments = "for s, absent, word, words, other in cases"


def compiled(expression):
    """The loop is written out, so that no call of a Python function is timed."""
    scope = {"table": table}
    expression = re.sub("'[^']*'", r"b\g<0>", expression) if setup["bytes"] else expression
    exec(f"def run(cases):\n {arguments}: {expression}\ndef answers(cases): return [{expression} {arguments}]", scope)
    return scope


operations = [compiled(expression) for expression in setup["operations"]]
for line in sys.stdin.buffer:
    index, passes = map(int, line.split())
    operation, cases = operations[index // len(sets)], sets[index % len(sets)]
    run, order, start = operation["run"], orders[index % len(sets)], time.perf_counter_ns()
    for _ in range(passes):
        run(next(order))
    elapsed = time.perf_counter_ns() - start
    print(elapsed if passes else zlib.crc32("".join(map(repr, operation["answers"](cases))).encode()), flush=True)
