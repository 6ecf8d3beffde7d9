"""Random cases for dates, times, decimals, big integers and complex numbers.

A value is a tag and plain data, from which each language makes its own object.
"""

import re
import string
import warnings
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal
from zoneinfo import ZoneInfo

from . import percent, specs, values

warnings.filterwarnings("ignore", "Format specifier 'N'", DeprecationWarning)

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

# Zones whose history is settled, so that the two time zone databases agree.
ZONES = ["Europe/Paris", "America/New_York", "America/Sao_Paulo", "Asia/Kathmandu", "Australia/Lord_Howe"]

ATTRIBUTES = "year month day hour minute second microsecond fold days seconds microseconds real imag numerator denominator".split()


class SingleComplex(complex):
    """A `Complex<f32>`: like `values.Single`, it has its own shortest digits."""

    @property
    def real(self):
        return values.Single(complex(self).real)

    @property
    def imag(self):
        return values.Single(complex(self).imag)

    def shortest(self):
        return complex(self.real.shortest(), self.imag.shortest())

    def __repr__(self):
        return repr(self.shortest())

    def __format__(self, spec):
        exact = format(complex(self), spec)
        return exact if re.search(r"\.\d|[eEfFgGn]\Z", spec) else format(self.shortest(), spec)


SingleComplex.__name__ = SingleComplex.__qualname__ = "complex"
SingleComplex.__module__ = "builtins"


def make(tag, data):
    """Python's object. Nanoseconds are cut to microseconds, toward zero."""
    match tag, data:
        case "date", _:
            return date(*data)
        case "time", [*fields, nanos]:
            return time(*fields, nanos // 1000)
        case "datetime", [*fields, nanos]:
            return datetime(*fields, nanos // 1000)
        case "fixed", [*fields, nanos, offset]:
            return datetime(*fields, nanos // 1000, timezone(timedelta(seconds=offset)))
        case "zoned", [seconds, key]:
            return (EPOCH + timedelta(seconds=seconds)).astimezone(ZoneInfo(key))
        case "timedelta", _:
            return timedelta(microseconds=abs(int(data)) // 1000 * (-1 if int(data) < 0 else 1))
        case "decimal", [coefficient, scale]:
            return Decimal(f"{coefficient}e-{scale}")
        case "bigint", _:
            return int(data, 16)
        case "complex", _:
            return complex(*map(float, data))
        case "complex32", _:
            return SingleComplex(*map(float, data))


@dataclass
class Call:
    template: str
    tag: str
    data: object
    op: str = "format"

    def run(self):
        value = make(self.tag, self.data)
        return self.template % (value,) if self.op == "percent" else self.template.format(value)

    def to_json(self):
        return {"op": self.op, "template": self.template, "args": [{self.tag: self.data}]}


def a_date(rng):
    year = rng.choice([rng.randint(1, 9999), rng.randint(1990, 2040), rng.choice([1, 99, 999, 1000, 1900, 2000, 9999])])
    first, last = date(year, 1, 1).toordinal(), date(year, 12, 31).toordinal()
    day = date.fromordinal(rng.choice([rng.randint(first, last), first + rng.randrange(7), last - rng.randrange(7)]))
    return [day.year, day.month, day.day]


def a_time(rng):
    nanos = rng.choice([0, 0, 999, rng.randrange(10**6), rng.randrange(10**9)])
    return [rng.randrange(24), rng.randrange(60), rng.choice([0, rng.randrange(60)]), nanos]


def a_moment(rng):
    match rng.randrange(6):
        case 0:
            return "date", a_date(rng)
        case 1:
            return "time", a_time(rng)
        case 2 | 3:
            return "datetime", a_date(rng) + a_time(rng)
        case 4:
            offset = rng.choice([0, 900 * rng.randint(-95, 95), rng.randint(-86399, 86399)])
            return "fixed", [*a_date(rng), *a_time(rng), offset]
        case _:
            # Clocks were set back at the first two, in Paris and in New York.
            around = rng.choice([1635642000, 1636264800, rng.randint(-(2**32), 2**32)])
            return "zoned", [around + rng.randint(-4000, 4000), rng.choice(ZONES)]


def a_strftime_format(rng):
    def piece():
        if rng.random() < 0.25:
            return rng.choice([*"-/: T,.5é日\0%", "%%", "%:z"])
        if rng.random() < 0.6:
            return "%" + rng.choice("YmdHMSfzZaAbBcCDeFgGhIjklpPrRTuUVwWxXy")
        flags = "".join(rng.choices("-_0^#", k=rng.choice([0, 1, 1, 1, 2, 3])))
        width = specs.maybe(rng, 0.4, [str(rng.randrange(rng.choices([14, 40, 5000], [80, 18, 2])[0]))])
        return f"%{flags}{width}{specs.maybe(rng, 0.15, 'EO')}{rng.choice(string.ascii_letters + '%+:é')}"

    return "".join(piece() for _ in range(rng.randint(1, 5)))


def a_timedelta(rng):
    unit = rng.choice([1, 1000, 10**9, 86400 * 10**9])
    return "timedelta", str(rng.choice([1, 1, -1]) * (rng.getrandbits(rng.randint(1, 76)) // unit + rng.randrange(3)) * unit)


def a_decimal(rng):
    digits = "".join(rng.choices(rng.choice([string.digits, string.digits, "9", "05", "0"]), k=rng.randint(1, rng.choice([4, 9, 28]))))
    return "decimal", [specs.maybe(rng, 0.3, "-") + digits + specs.maybe(rng, 0.2 * (len(digits) < 28), "5"), rng.randrange(rng.choice([4, 10, 29]))]


def a_bigint(rng):
    bits = rng.randint(1, rng.choices([130, 300, 1100, 15000], [30, 50, 19, 1])[0])
    tie = (rng.getrandbits(53) << 1 | 1) << bits
    size = rng.choice([rng.getrandbits(bits), rng.getrandbits(bits), tie + rng.randint(-1, 1), 10 ** (bits // 4) - rng.randrange(2)])
    return "bigint", f"{rng.choice([1, 1, -1]) * size:x}"


def a_complex(rng):
    parts = [rng.choice([0.0, -0.0, float(rng.randint(-2000, 2000))]) if rng.random() < 0.35 else float(values.a_float(rng)) for _ in "ri"]
    if rng.random() < 0.15:
        return "complex32", [repr(values.to_single(part)) for part in parts]
    return "complex", [repr(part) for part in parts]


def is_documented_difference(tag, spec):
    if tag == "decimal":
        # In Python a NUL ends the spec, and sizes past 18 digits have errors of their own.
        return re.search(r"\0(?![<>=^])|.\0|\d{19}", spec, re.DOTALL)
    if tag.startswith("complex"):
        return False
    # These depend on the time zone of the process. A code that Python replaces can vanish, or become a width.
    rest = re.sub("%:?[zZfYGCF]", "", spec) + spec
    return re.search(r"%[-_0^#\d]*[EO]?s", rest) or tag == "zoned" and re.search(r"%[-_0^#\dEO]+[zZ]|%[-_0^#\dEO]+%", spec)


def a_call(rng):
    a_value = rng.choices([a_moment, a_timedelta, a_decimal, a_bigint, a_complex], [7, 1, 6, 3, 3])[0]
    tag, data = a_value(rng)
    like = 1 if tag == "bigint" else 1.0
    match rng.choices(["text", "attribute", "percent", "spec"], [40 if tag == "timedelta" else 4, 1, 2, 16])[0]:
        case "text":
            return Call(rng.choice(["{}", "{!r}", "{!s:>30}"]), tag, data)
        case "attribute":
            return Call("{." + rng.choice(ATTRIBUTES) + "}", tag, data)
        case "percent":
            return Call("%" + percent.a_directive(rng, like, None), tag, data, "percent")
    while True:
        spec = a_strftime_format(rng) if a_value is a_moment else specs.a_spec(rng, like)
        if not is_documented_difference(tag, spec):
            return Call("{:" + spec + "}", tag, data)


# Each kind of random call, and its share.
CALLS = {a_call: 2}

# Each template is tried on each value.
GRIDS = [
    # What Python's constructors refuse.
    (
        "{}|{!r}|{:%d}",
        [("date", [0, 12, 31]), ("date", [-1, 1, 1]), ("date", [10000, 1, 1]), ("time", [23, 59, 60, 0]), ("fixed", [2020, 1, 1, 0, 0, 0, 0, -86400])],
    ),
    ("{}|{!r}", [("timedelta", str(days * 86400 * 10**9)) for days in (0, 1, -1, 999999999, -999999999, 10**9, -(10**9), 2**31)]),
    # Years that glibc does not pad, Python's two steps, and its buffer.
    (
        "{:%Y %G %C %F %-Y %c %V}|{:%-f %5é %5%z %E%Y %}|{:%^a %#b %#p %#Eb %_5d %-5d %05e}|{:%2047d}|{:%2048d}|{:%3000dé%d}|{:%99999999999d}",
        [("date", [999, 12, 31]), ("date", [1000, 1, 1]), ("time", [0, 7, 9, 0]), ("fixed", [1, 1, 1, 12, 0, 0, 5000, -3661])],
    ),
    ("{}|{!r}|{:%z %:z %Z}|{:%FT%T.%f%zé%Z\0%%f%q}|{.fold}", [("zoned", [seconds, "Europe/Paris"]) for seconds in (1635641999, 1635642000, -(2**32))]),
    (
        "{}|{!r}|{:.2f}|{:.0f}|{:.2e}|{:.2}|{:%}|{:z#.0f}|{:012,}|{:0=12,}|{:<012}|{:._n}|{:,n}|{:N}|{:d}",
        [("decimal", data) for data in (["2665", 3], ["-0", 2], ["0", 10], ["9995", 1], ["1", 6], ["1", 7], [str(2**96 - 1), 28])],
    ),
    ("{}|{:f}", [("decimal", [str(units), scale]) for units in (1, 2**64 - 1, 2**64) for scale in (19, 20)]),
    ("{:,}|{:.3e}|{:c}|{:.1}", [("bigint", f"{size:x}") for size in (2**128, -(2**1024) + 2**970, 2**1024 - 2**970 - 1, 10**4300 - 1, 10**4300)]),
    ("{:x}|{:#_X}|{:+#o}|{:b}", [("bigint", f"{size:x}") for bits in (144, 191, 192, 240) for size in (2**bits - 1, -(2**bits), 3 ** (bits * 2 // 3))]),
    (
        "{}|{:+}|{:#}|{:z}|{:.1f}|{:,.3}|{:^14}|{:09}|{:=9}|{:%}",
        [("complex", parts) for parts in (["0.0", "1.0"], ["-0.0", "-0.0"], ["1234.5", "nan"], ["inf", "1e16"])],
    ),
]


def edge_calls():
    return [Call(template, *value) for templates, grid in GRIDS for template in templates.split("|") for value in grid]
