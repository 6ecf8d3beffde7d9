"""Runs the Python side of docs/porting.md. The doctests run the Rust side against the same text."""

import ast
import re
import sys

from cpython import ROOT

page = (ROOT / "docs/porting.md").read_text(encoding="utf-8")
scope = {"__name__": "__main__"}
exec(re.search(r"```python\n(.*?)```", page, re.S)[1], scope)
rows = re.findall(r'^/\* (.*?) *\*/ assert_eq!\(.*, (r?"[^"]*")\);$', page, re.M)
wrong = [source for source, text in rows if eval(source, scope) != ast.literal_eval(text)]
if wrong or len(rows) != page.count("\n/* "):
    sys.exit(f"CPython disagrees with {wrong}, or a row cannot be read")
print(f"{len(rows)} rows agree with CPython")
