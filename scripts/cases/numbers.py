"""Random cases for `round`, `int`, `float` and `divmod`."""

import math
import string
from dataclasses import dataclass

from . import specs, values

SPACES = " \t\n\v\f\r\x85\xa0\u2003\u2028\u3000\x1c\u200b"
NOISE = "__+-. 0019eExob\0\x7fé²٦３\U0001d7d8'\ud800"


def narrow(value, rust_type):
    """The value as that Rust type holds it. An integer that does not fit raises as `to_bytes` does."""
    if rust_type == "f32":
        return values.to_single(value)
    if rust_type in values.INT_TYPES:
        value.to_bytes(int(rust_type[1:]) // 8, signed=rust_type[0] == "i")
    return value


@dataclass
class Call:
    op: str
    type: str
    operands: list

    def run(self):
        match self.op, self.operands:
            case "round", [x]:
                return repr(narrow(round(x), "i64"))
            case "round_to", [x, ndigits]:
                return repr(narrow(round(x, ndigits), self.type))
            case "divmod", [a, b]:
                return repr(tuple(narrow(part, self.type) for part in divmod(a, b)))
            case "int", _:
                return hex(narrow(int(*self.operands), self.type))
            case "float", [text]:
                return repr(float(text))

    def to_json(self):
        operands = [values.text_to_json(x if isinstance(x, str) else repr(x)) for x in self.operands]
        return {"op": self.op, "type": self.type, "operands": operands}


def a_type(rng):
    return rng.choices(["f64", "f32", rng.choice(list(values.INT_TYPES))], [5, 1, 4])[0]


def a_number(rng, rust_type):
    if rust_type not in values.INT_TYPES:
        return narrow(float(values.a_float(rng)), rust_type)
    low, high = values.INT_TYPES[rust_type]
    tie = (rng.randint(-99, 99) * 10 + 5) * 10 ** rng.randrange(len(str(high)) - 1)
    return min(max(rng.choice([values.an_int(rng), rng.randint(low, high), rng.randint(-9, 9), tie]), low), high)


def disguised(rng, text):
    """A literal with what Python allows in one, and sometimes with what it does not."""
    if rng.random() < 0.25:
        text = "".join(c + specs.maybe(rng, 0.2 if (c + after).isdigit() else 0.02, "_") for c, after in zip(text, text[1:] + " "))
    if rng.random() < 0.15:
        text = "".join(chr(ord(rng.choice("0٠０\U0001d7d8")) + int(c)) if c.isdigit() else c for c in text)
    text = specs.maybe(rng, 0.2, SPACES) + specs.maybe(rng, 0.4, "+--") + text + specs.maybe(rng, 0.2, SPACES)
    return specs.mutate(rng, text, NOISE) if rng.random() < 0.2 else text


def an_int_call(rng):
    base = rng.choice([10, 10, 0, 0, 2, 8, 16, rng.randrange(38)])
    radix = base or rng.choice([2, 8, 10, 16])
    prefix = specs.maybe(rng, 0.5 if base else 1, [{2: "0b", 8: "0o", 16: "0x"}.get(radix, "")])
    digits = rng.choices((string.digits + string.ascii_lowercase)[:radix], k=rng.randint(1, rng.choice([3, 3, 10, 20, 45])))
    text = disguised(rng, rng.choice([str.lower, str.upper])(prefix + "".join(digits)))
    if base == 10 and rng.random() < 0.5:
        return Call("int", "i64", [text])
    return Call("int", rng.choice([*values.INT_TYPES, *["big"] * 4]), [text, base])


def a_float_call(rng):
    size = abs(float(values.a_float(rng)))
    odd = rng.choice(["inf", "Infinity", "iNf", "nan", "NAN", "infinit", "1.", ".5", ".", "", "1e", "1.e3", "1E+400", "1e-400", "0x1p3"])
    return Call("float", "f64", [disguised(rng, rng.choice([repr(size), repr(size), f"{size:.{rng.randrange(30)}e}", odd]))])


def a_call(rng):
    rust_type = a_type(rng)
    x = a_number(rng, rust_type)
    match rng.randrange(7):
        case 0:
            return Call("round", "f64", [a_number(rng, "f64")])
        case 1 | 2:
            # Near the last digit is where the ties are.
            last = len(repr(x).partition(".")[2]) - 1 if isinstance(x, float) else -rng.randint(1, len(str(x)))
            ndigits = rng.choice([last, last, rng.randint(-4, 8), rng.randint(-25, 25), rng.randint(-330, 340)])
            return Call("round_to", rust_type, [x, ndigits])
        case 3:
            return Call("divmod", rust_type, [x, a_number(rng, rust_type)])
        case 4 | 5:
            return an_int_call(rng)
        case _:
            return a_float_call(rng)


# Each kind of random call, and its share.
CALLS = {a_call: 2}


def edge_calls():
    floats = [0.0, -0.0, 0.5, -2.5, 2.675, 0.49999999999999994, 2.0**52 - 0.5, 2.0**63, -(2.0**63), 1.7e308, 5e-324, math.inf, math.nan]
    for x in floats:
        yield Call("round", "f64", [x])
        yield from (Call("round_to", "f64", [x, ndigits]) for ndigits in (0, 2, -308, 323, 2**31 - 1, -(2**31)))
        yield from (Call("divmod", "f64", [x, b]) for b in (-0.0, -0.1, -math.inf))
    yield from (Call("round_to", "u128", [2**128 - 1, ndigits]) for ndigits in (1, -1, -38, -39))
    yield from (Call("divmod", "i8", [a, b]) for a in (-128, -7, 7) for b in (-2, -1, 0, 2))
    for text in ["", "-0", "0_0", "010", "0x", "0x_f", "0x__f", "0b1", "_1", "1_", "- 1", "\x1c1", "é" * 300]:
        yield from (Call("int", "u8", [text, base]) for base in (0, 10, 16))
        yield Call("float", "f64", [text])
    yield from (Call("int", "big", ["0" * count + "1", base]) for count, base in [(4299, 10), (4300, 10), (4300, 0), (4300, 32)])
    yield Call("int", "i64", ["0" * 4301])
