"""Compares ustr with the running CPython 3.15 on fresh random cases.

It checks run-time templates, literals that must compile and agree, and
literals that must fail to compile with one error in Python's words.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys

import record
from cases import binary, literals
from cpython import ROOT

WORK = ROOT / "target" / "differential"

MANIFEST = f"""\
[package]
name = "differential"
edition = "2024"

[dependencies]
ustr = {{ path = {json.dumps(str(ROOT / "ustr"))} }}

[workspace]
"""


def check_runtime(rng, count):
    path = WORK / "cases.jsonl"
    record.write_cases(path, record.random_cases(rng, count))
    command = ["cargo", "test", "--release", "--test", "replay", "--", "--nocapture"]
    return subprocess.run(command, cwd=ROOT, env=os.environ | {"USTR_CASES": str(path)}).returncode == 0


def check_valid_literals(rng, count):
    lines = binary.valid_literals(rng, count // 8) + literals.valid(rng, count - count // 8)
    record.write_literals(WORK / "tests" / "recorded" / "literals.rs", lines)
    shutil.copy(ROOT / "tests" / "literals.rs", WORK / "tests")
    return subprocess.run(["cargo", "test", "--quiet", "--test", "literals"], cwd=WORK).returncode == 0


def without_type_names(message):
    """Python says 'float' where the compiler says 'f64'. The compiler also drops DEL from messages."""
    message = message.replace("\x7f", "")
    message = re.sub(r"^format argument.*?: (%. requires)", r"\1", message)
    message = re.sub(r"^(%. requires .*), not .*", r"\1", message)
    message = re.sub(r"(for object of type )'.*'", r"\1_", message)
    return re.sub(r"(passed to ).*(\.__format__)", r"\1_\2", message)


def check_invalid_literals(rng, count):
    cases = literals.invalid(rng, count)
    imports = "#![allow(unused)] use {std::collections::BTreeMap, ustr::*};"
    imports += "type Custom = Object<'static>; fn text(_: &[u32]) -> UString { todo!() }"
    functions = [f"fn case_{number}() {{ {call}; }}" for number, (call, _) in enumerate(cases)]
    (WORK / "tests" / "invalid.rs").write_text("\n".join([imports, *functions]), encoding="utf-8")
    command = ["cargo", "check", "--quiet", "--test", "invalid", "--message-format=json"]
    errors = [[] for _ in cases]
    for line in subprocess.run(command, cwd=WORK, capture_output=True, encoding="utf-8").stdout.split("\n")[:-1]:
        message = json.loads(line).get("message")
        if message and message["level"] == "error" and message["spans"]:
            span = next(span for span in message["spans"] if span["is_primary"])
            while not span["file_name"].endswith("invalid.rs"):
                span = span["expansion"]["span"]
            errors[span["line_start"] - 2].append(message["message"])
    differences = 0
    for (call, expected), found in zip(cases, errors):
        if len(found) != 1 or not without_type_names(found[0]).startswith(without_type_names(expected)):
            differences += 1
            print(f"{call}\n  Python: {expected!r}\n  ustr:   {found!r}")
    print(f"{len(cases)} invalid literals, {differences} differences")
    return differences == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(1 << 32))
    parser.add_argument("--cases", type=int, default=1_000_000, help="run-time cases")
    parser.add_argument("--literals", type=int, default=4000, help="valid literals; a quarter as many invalid ones")
    options = parser.parse_args()
    print(f"seed {options.seed}", flush=True)

    (WORK / "tests" / "recorded").mkdir(parents=True, exist_ok=True)
    (WORK / "Cargo.toml").write_text(MANIFEST, encoding="utf-8")
    shutil.copy(ROOT / "Cargo.lock", WORK)
    rng = random.Random(options.seed)
    passed = [
        check_runtime(rng, options.cases),
        check_valid_literals(rng, options.literals),
        check_invalid_literals(rng, options.literals // 4),
    ]
    print("no differences" if all(passed) else "FAILED")
    return not all(passed)


sys.exit(main())
