"""Random values, weighted toward the edges where formatters go wrong."""

import math
import struct
from decimal import Decimal

INT_TYPES = {
    f"{sign}{bits}": (-(1 << bits - 1), (1 << bits - 1) - 1) if sign == "i" else (0, (1 << bits) - 1)
    for bits in (8, 16, 32, 64, 128)
    for sign in "iu"
}

ALPHABETS = [
    "abcXYZ 019_-",
    "ab '\"\\\n\t\r\0\x1b\x7f{}%",
    "aé\xa0\xadÿ\x80ß ",
    "aж€日本\u0301\u200b\u2028\ufffd\uffff ",
    "a🙂é日\U000e0001\U0010ffff\U0001fae9",
]


def to_single(value):
    try:
        return struct.unpack("f", struct.pack("f", value))[0]
    except OverflowError:
        return math.copysign(math.inf, value)


class Single(float):
    """An `f32`: it has its own shortest digits, and is otherwise the float that it equals."""

    def shortest(self):
        value = float(self)
        if not math.isfinite(value) or value == 0:
            return value
        for places in range(9):
            nearest = Decimal(f"{value:.{places}e}")
            unit = Decimal(1).scaleb(nearest.adjusted() - places)
            for digits in (nearest, nearest + unit, nearest - unit):
                if to_single(float(digits)) == value:
                    return float(digits)
        raise AssertionError("nine digits always suffice")

    @property
    def real(self):
        return self

    def __repr__(self):
        return repr(self.shortest())

    def __format__(self, spec):
        exact = format(float(self), spec)
        after_fill = spec[2:] if spec[1:2] in tuple("<>=^") else spec
        has_precision = after_fill.partition(".")[2][:1].isdecimal()
        has_code = after_fill[-1:] in tuple("eEfFgGn%")
        return exact if has_precision or has_code else format(self.shortest(), spec)


Single.__name__ = Single.__qualname__ = "float"
Single.__module__ = "builtins"


def an_int(rng):
    low, high = INT_TYPES[rng.choice(["i8", "u8", "i32", "i32", "i64", "i64", "u64", "i128", "u128"])]
    match rng.randrange(6):
        case 0:
            value = rng.choice([low, high, 0, 1, -1, 0xD800, 0x10FFFF, 0x110000])
        case 1:
            value = rng.choice([1, -1]) * 10 ** rng.randrange(39) + rng.randint(-1, 1)
        case 2:
            value = rng.randrange(0x3000)
        case _:
            value = rng.choice([1, 1, -1]) * rng.getrandbits(rng.randint(1, high.bit_length()))
    return min(max(value, low), high)


def a_float(rng):
    match rng.randrange(10):
        case 0:
            value = rng.choice([0.0, math.inf, math.nan, 5e-324, 1.7976931348623157e308, 1.0, 0.5])
        case 1:
            value = struct.unpack("d", rng.randbytes(8))[0]
        case 2:  # exact ties
            value = rng.getrandbits(rng.randint(1, 30)) / 2 ** rng.randrange(14)
        case 3:  # decimal ties, which lie just to one side
            value = float(f"{rng.randrange(10 ** rng.randint(1, 8))}5e{rng.randint(-14, 8)}")
        case 4:  # where rounding carries
            value = float(f"{'9' * rng.randint(1, 17)}{rng.randrange(10)}e{rng.randint(-24, 5)}")
        case 5:
            power = float(f"1e{rng.choice([rng.randint(-12, 23), rng.randint(-323, 308)])}")
            value = rng.choice([power, math.nextafter(power, 0), math.nextafter(power, math.inf)])
        case 6:
            value = math.ldexp(rng.choice([1, 3, 2**53 - 1]), rng.randint(-130, 70))
        case 7:
            value = round(rng.uniform(0, 10 ** rng.randrange(8)), rng.randrange(4))
        case _:
            value = rng.random() * 10 ** rng.randint(-11, 21)
    value = -value if rng.random() < 0.3 else float(value)
    return Single(to_single(value)) if rng.random() < 0.12 else float(value)


def a_str(rng, surrogates=True):
    alphabet = rng.choice(ALPHABETS)
    if surrogates and rng.random() < 0.05:
        alphabet += "\ud800\udfff"
    elif rng.random() < 0.05:
        points = (rng.randrange(rng.choice([0x3000, 0x20000, 0x110000])) for _ in range(8))
        alphabet = "a" + "".join(chr(c) for c in points if not 0xD800 <= c <= 0xDFFF)
    length = rng.choice([rng.randrange(4), rng.randrange(12), rng.randrange(12), rng.randrange(40)])
    return "".join(rng.choices(alphabet, k=rng.randrange(400) if rng.random() < 0.01 else length))


def a_bool(rng):
    return rng.random() < 0.5


def a_scalar(rng):
    return rng.choices([an_int, a_float, a_str, a_bool, lambda _: None], [30, 40, 22, 5, 3])[0](rng)


def a_value(rng, depth=3):
    """A scalar, or a container whose order is its sorted order, as Rust's B-trees have."""
    if depth == 0 or rng.random() < (0.85 if depth == 3 else 0.6):
        return a_scalar(rng)
    if rng.random() < 0.02:
        return a_long_list(rng)
    if rng.random() < 0.1:
        return set(rng.sample(range(-50, 50), rng.randrange(4)))
    return a_container(rng, lambda: a_value(rng, depth - 1))


def a_long_list(rng):
    """Integers of up to some length, which are printed in batches, with at times an intruder."""
    digits = rng.choice([1, 4, 5, 8, 9, 16, 17, 19])
    items = [rng.choice([1, 1, -1]) * rng.randrange(10 ** rng.randint(0, digits)) for _ in range(rng.randint(16, 40))]
    if rng.random() < 0.3:
        items[rng.randrange(len(items))] = a_scalar(rng)
    return items


def a_container(rng, an_item):
    items = [an_item() for _ in range(rng.randrange(4))]
    match rng.randrange(4):
        case 0:
            return items
        case 1:
            return tuple(items)
        case 2:
            return dict(zip(sorted(rng.sample(["a", "key", "-1", "a b", "é", "x:y"], 3)), items))
        case _:
            return dict(zip(sorted(rng.sample(range(5), 3)), items))


def text_to_json(text):
    """JSON cannot carry a lone surrogate, so such a string is a list of code points."""
    return [ord(c) for c in text] if any("\ud800" <= c <= "\udfff" for c in text) else text


def to_json(value):
    match value:
        case None:
            return {"none": None}
        case bool():
            return {"bool": value}
        case int():
            return {"int": str(value)}
        case float():
            return {"f32" if isinstance(value, Single) else "float": repr(float(value))}
        case str():
            return {"str": text_to_json(value)}
        case bytes() | bytearray():
            return {type(value).__name__: value.hex()}
        case list() | tuple() | set():
            return {type(value).__name__: [to_json(item) for item in value]}
        case dict():
            return {"dict": [[to_json(key), to_json(item)] for key, item in value.items()]}
