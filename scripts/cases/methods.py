"""Random calls of `str` methods, and the answer of each predicate and mapping for every code point."""

import operator
import sys
import zlib
from dataclasses import dataclass

from . import values

ALPHABETS = [
    "ab",
    "aaaaaaab",
    "abc ,-",
    "aB1_ \t\n",
    "a \t\n\r\x0b\x0c\x1c\x1e\x1f\x85\xa0\r\n",
    "aé\u1680\u2000\u200a\u200b\u2028\u2029\u202f\u205f\u3000\u180e \r\n",
    "aAéÉßÿµª÷×' ",
    "ΣΣσςΑαΐ.'\u0345\u0301ʰ a",
    "жЖёЁѠǅǆǄİıŉﬁᾳᾼẞ ",
    "aA𐐀𐐨🙂𞤀Σ\u0161\U00010061 ",
    "aZ@[`{\xc1\xe1\xb2\x00\xff 09+-",
    "019²½Ⅳⅳ五٣+-",
    "a日本\ud800\udfff",
]

PLAIN = """capitalize casefold lower upper swapcase title isalnum isalpha isascii isdecimal isdigit isidentifier
islower isnumeric isprintable isspace istitle isupper""".split()


@dataclass
class Call:
    text: str
    method: str
    args: list

    def run(self):
        result = self.result()
        return result if isinstance(result, str) else repr(result)

    def result(self):
        match self.method:
            case "translate":
                result = self.text.translate({ord(key): to for key, to in self.args[0].items()})
            case "maketrans":
                result = self.text.translate(str.maketrans(*self.args))
            case "slice":
                result = self.text[slice(*self.args)]
            case "repeat":
                # Once a `*` has been specialised, its errors have other words.
                result = operator.mul(self.text, *self.args)
            case "ord":
                result = ord(self.text)
            case "chr":
                result = chr(*self.args)
            case _:
                result = getattr(self.text, self.method)(*self.args)
        return result

    def to_json(self):
        args = [values.to_json(arg) for arg in self.args]
        return {"op": "method", "self": values.text_to_json(self.text), "method": self.method, "args": args}


def converted(value, convert):
    if isinstance(value, (list, tuple)):
        return type(value)(converted(item, convert) for item in value)
    return convert(value) if isinstance(value, (str, bytes, bytearray)) else value


@dataclass
class BytesCall(Call):
    """A call on bytes, which are written as Latin-1 text."""

    kind: type

    def result(self):
        receiver = self.kind(self.text, "latin-1")
        result = Call(receiver, self.method, converted(self.args, lambda text: text.encode("latin-1"))).result()
        return converted(result, lambda data: data.decode("latin-1"))

    def to_json(self):
        return super().to_json() | {"class": self.kind.__name__}


def a_bytes_call(rng):
    while True:
        call = a_call(rng, [alphabet for alphabet in ALPHABETS if max(alphabet) <= "\xff"])
        if call.method == "slice" or hasattr(bytes, call.method) and "trans" not in call.method:
            return BytesCall(call.text, call.method, call.args, rng.choice([bytes, bytearray]))


def a_call(rng, alphabets=ALPHABETS):
    alphabet = rng.choice(alphabets)
    alphabet = rng.choices(alphabet, k=3) if rng.random() < 0.25 else alphabet
    weights = [rng.choice([1, 1, 30]) for _ in alphabet]
    text = "".join(rng.choices(alphabet, weights, k=rng.randrange(rng.choices([4, 20, 150, 700], [5, 10, 6, 1])[0])))

    def piece():
        start = rng.randint(0, len(text))
        if rng.random() < 0.6:
            return text[start : start + rng.choice([1, 1, 2, 3, 5, 70])]
        return "".join(rng.choices(rng.choice([alphabet, rng.choice(alphabets)]), k=rng.choice([0, 1, 1, 2, 4, 40])))

    def number():
        return rng.choice([rng.randint(-3, 5), rng.randint(-len(text) - 2, len(text) + 9)])

    def bound():
        return rng.choices([number(), None, 2**63 - 1, -(2**63)], [12, 2, 1, 1])[0]

    def optional(*args):
        return list(args[: rng.randint(0, len(args))])

    def affix():
        size = rng.randrange(4)
        return rng.choice([piece(), text[:size], text[-size:]])

    fill, size = rng.choice(rng.choice(alphabets)), rng.randrange(5)
    names, args = rng.choice(
        [
            (PLAIN, []),
            (PLAIN, []),
            (PLAIN, []),
            (["find", "rfind", "index", "rindex", "count"], [piece(), *optional(bound(), bound())]),
            (["find", "rfind", "count", "__contains__"], [piece()]),
            (["startswith", "endswith"], [rng.choice([affix(), (affix(), affix()), ()]), *optional(bound(), bound())]),
            (["removeprefix", "removesuffix"], [affix()]),
            (["split", "rsplit"], optional(rng.choice([None, piece(), piece()]), number())),
            (["split", "rsplit", "partition", "rpartition"], [piece()]),
            (["splitlines"], optional(rng.random() < 0.7)),
            (["strip", "lstrip", "rstrip"], optional(affix() + piece())),
            (["center", "ljust", "rjust"], [len(text) + number(), *optional(fill)]),
            (["zfill"], [len(text) + number()]),
            (["expandtabs"], optional(rng.choice([number(), number(), 2**31]))),
            (["replace"], [piece(), piece(), *optional(number())]),
            (["join"], [[piece() for _ in range(rng.choice([0, 1, 2, 12]))]]),
            (["translate"], [{key: rng.choice([None, fill, piece()]) for key in sorted(set(text[:size]))}]),
            (["maketrans"], [text[:size], (piece() + fill * size)[:size], *optional(piece())]),
            (["slice"], [bound(), bound(), rng.choice([-1, 1, 2, -2, number(), -(2**63)])]),
            rng.choice([(["ord"], []), (["chr"], [rng.choice([-1, 0x110000, ord(fill)])])]),
        ]
    )
    return Call(text, rng.choice(names), args)


def edge_calls():
    for size in [-(2**63) - 1, 2**31, 2**63, 2**64]:
        yield from (Call("a\tb", method, [size]) for method in ["center", "zfill", "expandtabs"] if size != 2**31)
        yield Call("", "expandtabs", [size])
        yield Call("", "repeat", [size * 2**32])
    yield from (Call("aé", "repeat", [times]) for times in [-1, 0, 3])
    for text in ["a,bc " * 120, "a,bé " * 120, "a,b€ " * 120]:
        tables = [{"a": "A", ",": None}, {"a": "A", "é": "e"}, {"a": "é"}, {"b": "", "€": "EUR"}]
        yield from (Call(text, "translate", [table]) for table in tables)
    yield BytesCall("abcd", "repeat", [2**63 - 1], bytes)


def checksums():
    """For each method and context, a CRC-32 of its results over each plane of 65,536 code points."""
    contexts = {"lower": ["{}", "aΣ{}", "aΣ{}a", "{}Σ"], "title": ["{}", "{}a"], "isidentifier": ["{}", "a{}"]}
    contexts |= {"istitle": ["{}", "A{}"], "strip": ["{}"], "split": ["a{}b"], "splitlines": ["a{}b"]}
    for method in dict.fromkeys([*PLAIN, *contexts]):
        for context in contexts.get(method, ["{}"]):
            planes = []
            for start in range(0, sys.maxunicode, 1 << 16):
                results = [getattr(context.format(chr(c)), method)() for c in range(start, start + (1 << 16))]
                texts = (r if isinstance(r, str) else str(int(r) if isinstance(r, bool) else len(r)) for r in results)
                planes.append(zlib.crc32("".join(text + "|" for text in texts).encode("utf-32-le", "surrogatepass")))
            yield {"method": method, "context": context, "planes": planes}


CALLS = {a_call: 8, a_bytes_call: 3}
