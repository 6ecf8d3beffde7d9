"""The Python twin of render.rs."""

import json
import sys

template, path = sys.argv[1:]
with open(path, encoding="utf-8-sig") as file:
    for line in file:
        if line.strip():
            row = json.loads(line)
            print(template.format(*row) if isinstance(row, list) else template.format(**row))
