"""Random cases for `round`, `int`, `float` and `divmod`."""

# Each kind of random call, and its share.
CALLS = {}


def edge_calls():
    return []
