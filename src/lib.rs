//! Empty: this package only owns the workspace's tests, examples and benchmarks.
