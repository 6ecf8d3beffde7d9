"""What every script needs: the project's root, and the right interpreter."""

import pathlib
import sys
import unicodedata

ROOT = pathlib.Path(__file__).resolve().parent.parent

if sys.implementation.name != "cpython" or sys.version_info[:2] != (3, 15):
    sys.exit(f"this script takes its answers from CPython 3.15, but runs on {sys.version}")

ORIGIN = f"CPython 3.15 (Unicode {unicodedata.unidata_version})"
