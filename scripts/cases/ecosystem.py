"""Random cases for dates, times, decimals, big integers and complex numbers."""

# Each kind of random call, and its share.
CALLS = {}


def edge_calls():
    return []
