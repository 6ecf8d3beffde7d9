"""Chosen cases: each kind of input that implementations of Python's formatting get wrong."""

from math import inf, nan

from . import binary, braces, codecs, ecosystem, methods, numbers, outcomes, percent

# Each spec is tried on each value.
GRIDS = [
    # Zero padding that is grouped, and padding that is not.
    (["07,", "08,", "09_", "0=11,", "<09,", "0^9,", "*=10,", "#013_x", "#011_b", "013,.1e", "010,.2f"], [0, 987, -43210]),
    ([",.5_f", "._", ".,", "018,.7,f", ".4_%", ".5_e", ".,c", "._x", "._n", ".,,", ".1_,f"], [255, -6543.21098, "abc"]),
    ([",g", ",", "_b", "_o", ",x", ",n", "_,", ",,", ",c", ",\0", ",é", ", "], [765432, -(2**127), 2**128 - 1, 1e21, "ab"]),
    # Hexadecimal at each edge of a group and of a width.
    (["_x", "*>#24_X", "01x", "#04X", "08x", "#018x", "017x"], [0, -1, *(2**bits - less for bits in (4, 16, 32, 48) for less in (0, 1)), 2**64 - 1]),
    # Negative zero.
    (["z", "z.1f", "+z.0f", " z.1e", "z>z8.1%", "zg", "zd"], [-0.0, -0.03, -0.5, -1e-40, 0, "a"]),
    # The alternate form.
    (["#", "#.0", "#.0f", "#.0e", "#.3", "#g", "#.0%", "#c", "#010X", "#o"], [8.0, 100.0, 1e16, 0.0, -173, "a"]),
    # A precision with no code, and where `g` turns to an exponent.
    ([".0", ".1", ".2", ".3", ".17", "g", ".3G", ".16g", ".17g", "n"], [0.0, 1.0, 9.97, 99.5, 456.0, 999999.5, 9.9999996e-5, 1e-5, 1e17]),
    # Shortest digits.
    (["", ">25", ","], [1e15, 1e16, 9999999999999998.0, 1e-4, 9e-5, 1e-9, 1e-10, 1e22, 1e23, 2.0**-25, 5e-324, 2.2250738585072014e-308]),
    # Ties, and values that only look like ties.
    ([".0f", ".1f", ".2f", ".0e", ".1e", ".19f", ".30e"], [0.5, 1.5, 2.5, 0.25, 0.125, 2.675, 1.015, 35.0, 1250.0, 1e23, 2**53 + 1, 2.0**-64]),
    (["", "09", "010,.1f", "+F", "#.0%", "=+8E", "z", "%"], [inf, -inf, nan, -nan, 1.5e307]),
    (["", ">5", "s", "d", ".1", ".1f", "c", "07", "=7", " ", "+", "-"], [True, None, "ab", [1], (), {}]),
    (["c", "05c", "<3c", "=3c", "+c"], [0, 65, 0xE9, 0xDC00, 0x10FFFF, 0x110000, -1, 2**63 - 1, 2**63, -(2**63), -(2**63) - 1]),
    # Code points are counted, not bytes.
    ([".1", ".2s", "-^7", "🙂>5.3", "\n<4", "=>4", "<<4", "[^5", "!>4", ".4294967297"], ["ñü日🙂x", "\ud83d\ude00"]),
    # Digits of other scripts, and malformed specs.
    (["٧", ".４f", "³", "é", "\0", "\x7f", "'", ".", "4dd", "!r", "008.03f", "9223372036854775808"], [3, 0.5, "a"]),
    ([".2147482623g", ".2147482624g", ".2147483648f", ".80000"], [0.75]),
]

# Each is tried on `ARGS` and `KWARGS`.
TEMPLATES = r"""
{}{0} {0}{} {0:{}} {}{k}{} {}{}{}{}{}{}{} {-0} {+1} {٢} {01} {missing} {9223372036854775808}
{[0]} {1[1]} {1[2]} {1[a]} {2[1][0]} {2[-1]} {2[5]} {3[0]} {3[1]} {3[x]} {4[01]} {4[2]} {5[a:b!c]} {5[}]} {5[z]}
{0[0]} {2[]} {2[0]y} {2[0 {0.} {0..real} {0.real} {0.nothing} {2.} {k.imag}
{{}} {{{0}}} } { a}b {0 {0: {0! {0!r {0!} {0!z} {0!é} {0!sr} {a{b}} {0:{{}}} {0:}}
{0:{k}} {0:{0:{0}}} {0:{1}} {1:{3[0]}^{k}} {0!r:>5.1} {1!a:>8} {2!s:.4} {6}{ {1:d}} {0:{5[}]}>4}
""".split()
ARGS = [7, "é!", [1.5, [None]], ("{",), {1: "one"}, {"a:b!c": 2, "}": "}"}]
KWARGS = {"k": 5}

# Each `%` template is tried on each operand.
PERCENT_GRIDS = [
    ("%d|%-6i|%-06u|%+04d|% +d|%.4d|%7.4d|%07.4d|%-7.4d|%.0d|%#d|%ld|%lld", [0, -13, True, -2.9, 3e22, inf, nan, "1", None]),
    ("%o|%#o|%#X|%#09x|%#.5x|%#9.5X|%.2147483645x", [10, -255, 2**100, 1.0]),
    ("%f|%#.0f|%.e|%#g|%.0g|%09.2f|%-09.2f|%+G|% E|%.2147482624g|%.2147483648f", [2.5, -inf, nan, 7, "1"]),
    ("%s|%5.1s|%-5s|%05s|%.s|%+r|%8a|%9223372036854775808s", ["ñ🙂x", 1.0, [None], (), (1,), (1, 2), {}]),
    ("%c|%3c|%-3c|%03c|%.0c", [65, 0xD800, 0x110000, -1, "é", "", "ab", 1.5, None]),
    ("%*d|%0*d|%.*f|%*.*s|%*|%*5d", [(4, 1), (-4, 1), (2.0, 1), (2**70, 1), (-(2**63), 1), (5, 2, "abc"), (1,), 1]),
    ("%(a)s %(b)05.1f%%|%(a(b))s%()s|%s %(a)s|%(a)s %s|%(z)s|%(a)*d|%(a)d|%(a|%(a)|%(a)%", [{"": 2, "a": "x", "a(b)": 1, "b": 2.25}, (1,), [1], "a"]),
    ("|x|%%|%|é%|%5%|% %|%b|%é|%'|%\0|%\u200b|%d %y|%s %s", [(), 1, (1, 2), [1], {}]),
]

# Long enough to be printed in batches, at each length where that changes.
LISTS = [[0, -1] * 9 + [sign * n, 7] * 9 for size in (4, 8, 16) for n in (10**size - 1, 10**size) for sign in (1, -1)] + [[-(2**63)] * 18]

# Words of another script, at each length and place where a quote or an escape could be missed.
WIDE_WORDS = [["ж" + "a" * at + odd + "b" * (size - at - 3) for at in range(size - 2)] for size in (7, 8, 15, 17, 25, 32, 33) for odd in "c'"]

REPRS = ["x" * 40 + "'", "x" * 15 + "é\n" + "'\"" * 9, "жук" * 7, "ж\u0378\u038b", "日\ua48d", "", "it's", 'say "x"', "'\"", "\\\t\n\r\0\x7f\x80\xa0\xad", "é€\u0301\u200b\u2029\u3000\ue000", "🙂\U000e0001\U0010ffff", "\u20c1\U0001fae9", "\udc80"]


def calls():
    yield from ecosystem.edge_calls()
    yield from numbers.edge_calls()
    yield from codecs.edge_calls()
    yield from methods.edge_calls()
    for specs, values in GRIDS:
        for spec in specs:
            yield from (braces.Call("{:" + spec + "}", [value]) for value in values)
    for templates, operands in PERCENT_GRIDS:
        for template in templates.split("|"):
            yield from (percent.Call(template, operand) for operand in operands)
    yield from (braces.Call(template, ARGS, KWARGS) for template in TEMPLATES)
    yield from (braces.Call("{0!r} {0!a} {1}", [text, [text]]) for text in REPRS)
    yield from (braces.Call("{}", [items]) for items in (LISTS + WIDE_WORDS) * 3)
    yield from binary.edge_calls()
    yield from (braces.Call("{:{}^5}", [1, fill]) for fill in "{}\ud800")
    yield braces.Call("\ud800{:\udc00>3}\ufffd", [1])


INVALID_UTF8 = "ff 80 c0af c2 41c241 e282 e28241 e080 eda080 f0 f09f f09f9841 f490 f5 e282acf8".split()


def cases():
    for digits in INVALID_UTF8:
        try:
            bytes.fromhex(digits).decode()
        except UnicodeDecodeError as error:
            yield {"op": "from_utf8", "hex": digits, "error": type(error).__name__, "message": str(error)}
    yield from (outcomes.to_json(call, outcomes.outcome_of(call)) for call in calls())
