"""What `bytes` and `bytearray` have that `str` lacks, their reprs, and their `%`."""

import itertools
import re
from dataclasses import dataclass

from . import braces, literals, outcomes, percent, specs, values

ALPHABETS = [b"abcXYZ 019_-", b"ab'", b"ab '\"\\\n\t\r\0\x1b\x7f%", b"a\x80\xc3\xa9\xff", bytes(range(256))]
HUGE = [2**63 - 1, 2**63, -(2**63), -(2**63) - 1, 2**100]
KEYS = [b"a", b"key", b"", b"a(b)", b"\xe9", b"\xc3\xa9", b"'"]

# `s` is the receiver, and `a` holds the arguments. tests/replay/bytes.rs knows them by name.
OPERATIONS = {
    "get": "s[a[0]] if -len(s) <= a[0] < len(s) else None",
    "add": "s + a[0]",
    "mul": "s.__mul__(*a)",  # once CPython has specialised a `*`, its OverflowError has other words
    "compare": "(s == a[0], s < a[0])",
    "iter": "(list(s), list(reversed(s)))",
    "set": "s.__setitem__(*a)",
    "delete": "s.__delitem__(*a)",
    "set_slice": "s.__setitem__(slice(*a[:3]), a[3])",
    "delete_slice": "s.__delitem__(slice(*a))",
}
COMPILED = {name: eval(f"lambda s, a: {source}") for name, source in OPERATIONS.items()}


@dataclass
class Method:
    receiver: bytes | bytearray
    name: str
    args: tuple = ()

    def run(self):
        """The result or the exception, and what became of the receiver."""
        s = self.receiver[:]
        try:
            result = repr(COMPILED[self.name](s, self.args) if self.name in COMPILED else getattr(s, self.name)(*self.args))
        except MemoryError:
            result = "MemoryError"
        except Exception as error:
            result = f"{type(error).__name__}: {error}"
        return f"{result} {s!r}" if isinstance(s, bytearray) else result

    def to_json(self):
        return {"op": "bytes", "name": self.name, "self": values.to_json(self.receiver), "args": [*map(values.to_json, self.args)]}


@dataclass
class Percent:
    template: str  # with a character for each byte
    operand: object
    type: type = bytes

    def left(self):
        return self.type(self.template, "latin-1")

    def run(self):
        return repr(self.left() % self.operand)

    def to_json(self):
        return {"op": "bytes", "name": "%", "self": values.to_json(self.left()), "operand": values.to_json(self.operand)}


def some_bytes(rng):
    length = rng.choices([4, 12, 40, 300, 1500], [25, 35, 30, 9, 1])[0]
    return bytes(rng.choices(rng.choice(ALPHABETS), k=rng.randrange(length)))


def a_buffer(rng):
    return rng.choice([bytes, bytes, bytearray])(some_bytes(rng))


def an_index(rng, length):
    return rng.choice(HUGE) if rng.random() < 0.03 else rng.randint(-length - 2, length + 2)


def a_byte(rng):
    return rng.choice([-1, 256, *HUGE]) if rng.random() < 0.1 else rng.randrange(256)


def some_digits(rng):
    gaps = rng.choice([[""], [" "], ["", "", "", "", " ", "\t\n", "\r\v\f"]])
    text = "".join(rng.choice(gaps) + rng.choice([str.lower, str.upper])(f"{byte:02x}") for byte in some_bytes(rng))
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2])):
        text = specs.mutate(rng, text, " a0/:@G`g\0\x08\x0e\x1c\x85\xa0٣\ud800")
    return text.encode("latin-1", "replace") if rng.random() < 0.3 else text


def a_table(rng):
    table = bytearray(range(256))
    for _ in range(rng.choice([0, 2, 10, 500])):
        table[rng.choice(rng.choice(ALPHABETS))] = rng.randrange(256)
    return rng.choices([bytes(table), None, bytes(table[1:]), bytes(table) + b"a"], [80, 16, 2, 2])[0]


def a_method(rng):
    s = a_buffer(rng)
    sep = lambda: rng.choice([":", " ", b"-", "\0", "\x7f"] * 5 + ["", "ab", "é", "€", "\ud800", b"", b"\x80", b"ab"])
    group = lambda: rng.choice([rng.randint(-4, 4), rng.randint(-20, 20), an_index(rng, len(s))])
    other = some_bytes(rng)
    arguments = {
        "hex": lambda: (sep(), group())[: rng.choice([0, 1, 2, 2])],
        "fromhex": lambda: (some_digits(rng),),
        "maketrans": lambda: (other, rng.randbytes(len(other) + (rng.random() < 0.1))),
        "translate": lambda: (a_table(rng), other[: rng.choice([1, 4, 300])])[: rng.choice([1, 2])],
        "decode": lambda: rng.choice([(), ("latin-1", "strict"), ("utf-8", "replace"), ("utf-16", "strict")]),
        "get": lambda: (an_index(rng, len(s)),),
        "add": lambda: (other,),
        "mul": lambda: (an_index(rng, 3),),
        "compare": lambda: (bytes(s[: rng.randint(0, len(s) + 3)]) + other[: rng.randrange(2)],),
        "iter": tuple,
    }
    name = rng.choice([*arguments, *["hex", "fromhex", "translate"] * 3])
    return Method(s, name, arguments[name]())


def a_change(rng):
    s = bytearray(some_bytes(rng))
    index = lambda: an_index(rng, len(s))
    bounds = [rng.choice([None, index(), index()]) for _ in range(2)]
    step = rng.choice([None, None, 1, -1, 2, -2, rng.randint(-20, 20), index()])
    size = len(s[slice(*bounds, step or 1)])
    arguments = {
        "append": lambda: (a_byte(rng),),
        "extend": lambda: (rng.choice([some_bytes(rng), [a_byte(rng) for _ in range(rng.randrange(5))]]),),
        "insert": lambda: (index(), a_byte(rng)),
        "pop": lambda: (index(),)[: rng.randrange(2)],
        "remove": lambda: (rng.choice([*s, a_byte(rng), a_byte(rng)]),),
        "reverse": tuple,
        "clear": tuple,
        "copy": tuple,
        "resize": lambda: (index(),),
        "take_bytes": lambda: (index(),)[: rng.choice([0, 1, 1, 1])],
        "set": lambda: (index(), a_byte(rng)),
        "delete": lambda: (index(),),
        "set_slice": lambda: (*bounds, step, rng.choice([rng.randbytes(size), some_bytes(rng)])),
        "delete_slice": lambda: (*bounds, step),
    }
    name = rng.choice([*arguments, *["set_slice", "delete_slice"] * 3])
    return Method(s, name, arguments[name]())


def a_text_call(rng):
    """Bytes in a template of text."""
    value = a_buffer(rng)
    if rng.random() < 0.2:
        template = rng.choice(["%s", "%r", "%30a", "%.5s", "%d", "%c", "%f", "%b", "%C", "%(a)s", "%(a", "x"])
        return percent.Call(template, rng.choice([value, (value,)]))
    field = rng.choice(["", "", "!r", "!a", "!s:>30", "!r:.7", ":5", f"[{rng.randrange(9)}]:02x", "[a]", "[-1]", ".real"])
    return braces.Call("{0" + field + "}", [rng.choice([value] * 4 + [[value, 1], {bytes(value): (value,)}])])


def a_percent(rng, a_value=values.a_value, typed=False):
    def text():
        return specs.maybe(rng, 0.5, [some_bytes(rng)[: 40 if typed else None].decode("latin-1").replace("%", "%%")])

    def field(sizes):
        value = rng.choice([a_value, a_value, a_buffer, a_buffer, a_byte, lambda rng: rng.randbytes(1)])(rng)
        if isinstance(value, bytes | bytearray):
            codes = "sssbbra" + "c" * (8 if len(value) == 1 else 1)
        else:
            codes = percent.a_code(rng, value).replace("s", "r") * 3 + "c" * (isinstance(value, int) and value < 300)
        code = rng.choice("sbcdxfrC" if rng.random() < 0.05 else codes)
        return percent.a_directive(rng, value, sizes)[:-1] + code + text(), value

    count = rng.choice([1, 1, 1, 2, 3])
    template, items = text(), []
    if rng.random() < 0.2:
        operand = {}
        for key in sorted(rng.sample(KEYS, count)):
            directive, operand[key] = field(None)
            template += f"%({key.decode('latin-1')}){directive}"
    else:
        for _ in range(count):
            directive, value = field(items)
            template += "%" + directive
            items.append(value)
        is_bare = len(items) == 1 and rng.random() < 0.5 and not (typed and isinstance(items[0], tuple))
        operand = items[0] if is_bare else tuple(items)
    noise = "%%%()*.-0 +#5lhsbdfcyC'\xe9\xc3\0\x7f"
    if not typed and rng.random() < 0.12:
        template = specs.mutate(rng, template, noise)
    elif not typed and rng.random() < 0.05:
        template = "".join(rng.choices(noise, k=rng.randrange(7)))
    return Percent(template, operand, bytes if typed else rng.choice([bytes, bytes, bytearray]))


CALLS = {a_method: 1, a_change: 1, a_text_call: 0.3, a_percent: 1.5}


def edge_calls():
    every = bytes(range(256))
    for value in [b"", b"'", b'"', b"'\"", b"a" * 16 + b"'\\", every, every.replace(b'"', b"")]:
        yield from (braces.Call("{0} {1!a}", [kind(value), [kind(value)]]) for kind in (bytes, bytearray))
    for args in [(), (":",), *((":", n) for n in [0, 2, -2, 3, 16, -17, 40, *HUGE]), ("é",), ("ab", 2**63), (b"",)]:
        yield from (Method(value, "hex", args) for value in (b"", b"abc", every[100:140]))
    for digits in ["", " ", "a", "a ", "ag", "zz é", b"zz \xe9", " 0A\t\n\r\v\fb1 ", "00\x1c", " " + "ab" * 16, " " * 31 + "a b"]:
        yield Method(b"", "fromhex", (digits,))
    for args in [(None,), (b"",), (every[::-1],), (every[::-1], every[::3]), (None, b"\0\xff")]:
        yield Method(every, "translate", args)
    yield from (Method(kind(b"ab"), "mul", (n,)) for kind in (bytes, bytearray) for n in [-1, 2**61, 2**62, 2**63])
    for s, n in itertools.product([bytearray(), bytearray(b"abc")], [0, 2, 3, -3, -4, 97, 256, 2**63 - 1, 2**63]):
        yield from (Method(s, name, (n,)) for name in ["append", "pop", "remove", "resize", "take_bytes", "delete"])
        yield from (Method(s, name, (n, 256)) for name in ["insert", "set"])
    for bounds in [(4, 2, None), (4, 2, 2), (None, None, 2), (None, None, -1), (None, None, 0), (1, None, -(2**63))]:
        yield from (Method(bytearray(b"abcdef"), "set_slice", (*bounds, new)) for new in [b"", b"x", b"xyz"])
    operands = [b"a", bytearray(b"\xff\0"), "é", 255, 256, 1.5, None, [1], (), {b"a": b"\xe9"}, {"a": 1}]
    for template in "|%s|%-4b|%05.1s|%r|%.3a|%3.0c|%d|%#x|%.1f|%C|%\xe9|\xe9%\n|%(a)s|%(a)d|%(\xe9)s|%(a|%*s".split("|"):
        yield from (Percent(template, operand) for operand in operands)


def byte_string(data):
    return 'b"' + "".join(chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\x{byte:02x}" for byte in data) + '"'


def valid_literals(rng, count):
    """Lines that call `agree_on_bytes!`."""

    def expression(value, may_be_plain):
        if not isinstance(value, bytes | bytearray):
            return literals.expression(rng, value)
        forms = ["Bytes::new({})", "ByteString::from({})", "&ByteString::from({})", "Some(Bytes::new({}))"]
        forms += ["{}", "&{}[..]", "{}.to_vec()"] * may_be_plain
        return ("ByteArray::from({})" if isinstance(value, bytearray) else rng.choice(forms)).format(byte_string(value))

    def lines():
        for call, outcome in outcomes.stream(a_percent, rng, a_value=literals.a_typed_value, typed=True):
            template = call.template.replace("%%", "")
            may_be_plain = not re.search(r"%(\(.*\))?[-+ #\d.*]*[hlL]?[ra]", template, re.S)
            if isinstance(outcome, str):
                expected = f"Ok({literals.string(outcome)})"
            elif template.count("%") == 1 and re.search("argument not in range|object of length", str(outcome)):
                expected = f"Err::<&str, _>(({literals.string(type(outcome).__name__)}, {literals.string(str(outcome))}))"
            else:
                continue
            if isinstance(call.operand, dict) and "%(" in template:
                operand = "{" + ", ".join(f"{byte_string(k)}: {expression(v, may_be_plain)}" for k, v in call.operand.items()) + "}"
            elif isinstance(call.operand, tuple):
                operand = rng.choice(["", "", "&"]) + "(" + "".join(expression(v, may_be_plain) + "," for v in call.operand) + ")"
            else:
                operand = expression(call.operand, may_be_plain)
            yield f"agree_on_bytes!({expected}, {byte_string(call.left())} % {operand});"

    return list(itertools.islice(lines(), count))
