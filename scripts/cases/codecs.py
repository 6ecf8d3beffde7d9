"""Cases for `encode`, `decode` and the lines of a text file."""

import io
import warnings
from dataclasses import dataclass
from encodings.aliases import aliases

from . import values

warnings.filterwarnings("ignore", "Support for non-ascii encoding names")

ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be latin-1 ascii".split()
HANDLERS = "strict ignore replace backslashreplace xmlcharrefreplace surrogateescape surrogatepass".split()
ALIASES = sorted(alias for alias, module in aliases.items() if module.replace("_", "-") in ENCODINGS)

RANGES = [(0x20, 0x7E), (0x80, 0xFF), (0x100, 0x7FF), (0x800, 0xD7FF), (0xE000, 0xFFFF), (0x10000, 0x10FFFF)]
SURROGATES = [(0xD800, 0xDBFF), (0xDC00, 0xDFFF), (0xDC80, 0xDCFF), (0xDC7F, 0xDC80)]
ODD_BYTES = bytes.fromhex("00 0a 0d 10 11 41 7f 80 8f 90 9f a0 bb bf c0 c1 c2 d8 db dc df e0 ed ef f0 f4 f5 fe ff")


@dataclass
class Call:
    """Its result is text that also holds any exception, so that the range is compared too."""

    op: str
    data: str | bytes
    encoding: str
    errors: str

    def run(self):
        try:
            match self.op:
                case "encode":
                    return self.data.encode(self.encoding, self.errors).hex()
                case "decode":
                    return self.data.decode(self.encoding, self.errors)
                case "lines":
                    return "".join(line + "|" for line in io.TextIOWrapper(io.BytesIO(self.data), self.encoding, self.errors))
        except UnicodeError as error:
            if self.op == "lines" and "BOM" not in error.reason:
                # A file counts positions from the start of its buffer, and ustr from the start of the input.
                return Call("decode", self.data, self.encoding, self.errors).run()
            return f"{type(error).__name__} {error.start}..{error.end}: {error}"
        except (LookupError, TypeError, ValueError) as error:
            return f"{type(error).__name__}: {error}"

    def to_json(self):
        data = {"text": values.text_to_json(self.data)} if self.op == "encode" else {"hex": self.data.hex()}
        return {"op": self.op, "encoding": self.encoding, "errors": self.errors} | data

    def is_comparable(self):
        """A file without its mark can have two errors, and Python's choice depends on its buffer."""
        if self.op != "lines" or self.errors in ("ignore", "replace", "backslashreplace"):
            return True
        lenient = Call("lines", self.data, self.encoding, "ignore").run()
        return "start with BOM" not in lenient or lenient == self.run()


def a_text(rng, newlines):
    ranges = rng.sample(RANGES[: rng.randint(1, len(RANGES))] * 2, 2) + RANGES[:1]
    weights = [1, rng.choice([0, 1]), rng.choice([0, 1, 10, 100])]
    if rng.random() < 0.3:
        ranges.append(rng.choice(SURROGATES))
        weights.append(sum(weights) * rng.choice([0.01, 0.1, 1]))
    if newlines:
        ranges += [(10, 10), (13, 13)]
        weights += [sum(weights) * rng.choice([0, 0.02, 0.4]) for _ in range(2)]
    most = rng.choices([4, 20, 70, 400, 12_000], [300, 300, 200, 100, 1])[0]
    chosen = rng.choices(ranges, weights, k=rng.randint(0, most))
    return "".join(chr(rng.choice(ends) if rng.random() < 0.1 else rng.randint(*ends)) for ends in chosen)


def some_bytes(rng, encoding, newlines):
    text = a_text(rng, newlines)
    if rng.random() < 0.1:
        encoding = rng.choice(ENCODINGS)
    if encoding in ("utf-16", "utf-32") and rng.random() < 0.5:
        text, encoding = "\ufeff" * rng.choice([0, 1, 1, 1, 2]) + text, encoding + rng.choice(["-le", "-be"])
    data = bytearray(text.encode(encoding, "surrogatepass" if "utf" in encoding else "ignore"))
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2, 6])):
        at = rng.choice([rng.randint(0, len(data)), max(0, len(data) - rng.randrange(4))])
        data[at : at + rng.randrange(3)] = rng.choices(ODD_BYTES, k=rng.randrange(4))
    return bytes(data)


def a_name(rng):
    name = rng.choice(ALIASES + ENCODINGS * 3).replace("-", "_")
    name = "".join(rng.choice(["_", "-", "-", " ", "--", ".", "", "é", ":"]) if c == "_" else c for c in name)
    return rng.choice(["", "", "", " ", "-", "x"]) + rng.choice([str.lower, str.upper, str.title])(name) + rng.choice(["", "", "", "\n", "."])


def a_call(rng):
    op, encoding = rng.choices(["encode", "decode", "lines"], [2, 3, 2])[0], rng.choice(ENCODINGS + ["utf-8"] * 3)
    data = a_text(rng, False) if op == "encode" else some_bytes(rng, encoding, op == "lines")
    errors = rng.choice(HANDLERS * 5 + ["Strict", ""] + ["namereplace"] * (op != "encode"))
    call = Call(op, data, a_name(rng) if rng.random() < 0.1 else encoding, errors)
    return call if call.is_comparable() else a_call(rng)


# Each kind of random call, and its share.
CALLS = {a_call: 3}

# Each is tried with every handler.
EDGE_BYTES = {
    "utf-8": "e0a0 f48fbf f4908080 c1bf e09f80 eda0 eda080edb080 f09080e2 61edbfbf80 efbbbf",
    "utf-8-sig": "ef efbb efbbbf efbbbfefbbbf efbbbf61ff",
    "utf-16": "ff fffe feffd83dde00 feffdc00 fffe3dd8 6100",
    "utf-16-le": "3dd800 3dd83dd800de 80dc6100 7fdc fffe",
    "utf-16-be": "dc7f dc80dc d83d0061",
    "utf-32": "fffe00 0000feff0010ffff 0000feff0000dfff 61000000",
    "utf-32-le": "00001100 80dc0000 ffffffff61 3dd8000000de0000",
    "ascii": "61ff80",
}
EDGE_TEXTS = ["", "\xff\u0100\U0010ffffz", "a\udbff\udc00", "\udcff\udc80\udc7f\udc80"]
EDGE_FILES = [b"", b"\r", b"\n\r", b"a\r\r\nb", b"a\r\xff\nb", b"\v\f\x1c\xc2\x85\xe2\x80\xa8\n", b"x" * 8191 + b"\r\ny"]


def edge_calls():
    for errors in HANDLERS + ["unheard of"]:
        for encoding, inputs in EDGE_BYTES.items():
            yield from (Call("decode", bytes.fromhex(digits), encoding, errors) for digits in inputs.split())
        for encoding in ["utf-8", "utf-16", "utf-32-be", "latin-1", "ascii"]:
            yield from (Call("encode", text, encoding, errors) for text in EDGE_TEXTS)
    for encoding, inputs in EDGE_BYTES.items():
        yield from (Call("lines", bytes.fromhex(digits), encoding, "replace") for digits in inputs.split())
    yield from (Call("lines", data, "utf-8", "ignore") for data in EDGE_FILES)
    yield from (Call("encode", "aé€", name, "replace") for name in ALIASES)
    for name in ["", "utf.8", "iso8859.1", " UTF--8 ", "utf-8\0", "utf-8" * 9]:
        yield from (Call(op, data, name, "strict") for op, data in [("encode", ""), ("decode", b""), ("decode", b"a"), ("lines", b"")])
    yield from (Call(op, data, "ascii", "a\0") for op, data in [("encode", ""), ("decode", b""), ("lines", b"")])
