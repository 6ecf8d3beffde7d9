//! Python's `round`, `int`, `float` and `divmod`.
