"""Random test cases, each with the answer that the running CPython gives."""
