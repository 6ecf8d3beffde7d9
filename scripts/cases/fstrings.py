"""Random f-strings, in the expressions that Python and Rust spell alike."""

import types

from . import specs

# The same variables as `scope!` in tests/literals.rs declares.
SCOPE = {
    "n": -42,
    "i": 1,
    "size": 1234567,
    "x": 2.675,
    "word": "naïve 🙂",
    "done": True,
    "nothing": None,
    "xs": [10, -20, 30],
    "pair": (1.5, "it's"),
    "row": {"a:b!c}": 8, "id": 7},
    "key": "id",
    "user": types.SimpleNamespace(name="Zoë", scores=[0.5, 0.25]),
    "twice": lambda value: 2 * value,
}

EXPRESSIONS = r"""
n|i|size|x|word|done|nothing|xs|pair|row|user.name|user.scores|user.scores[-1]|user.name[i]
xs[0]|xs[-1]|xs[i]|xs[-i]|xs[i + 1]|xs[1:]|xs[:-1]|xs[i:9]|xs[:]|xs[3]|xs[n]|pair[0]|pair[-1]|pair[1][-2]
word[-1]|word[2]|word[:3]|word[-3:-1]|word[7]|row['id']|row["a:b!c}"]|row[key]|row['no']
n + 1|n*xs[i]|-n|x / 4.0|(x - 1.0) * 1e20|size % 1000|size >> 4|twice(n)|twice(xs[twice(i)])
n != 0|n == 0|n <= i|n>=i|key == 'id'|'text'|"{!:}"|'it"s'|1.5|(n, x)|[i, n]
""".strip().replace("\n", "|").split("|")


class Call:
    def __init__(self, template):
        self.template = template

    def run(self):
        return eval("f'''" + self.template + "'''", {}, SCOPE)


def a_field(rng):
    expression = rng.choice(EXPRESSIONS)
    try:
        value = eval(expression, {}, SCOPE)
    except LookupError:
        return "{" + expression + "}"
    space = lambda: specs.maybe(rng, 0.2, [" ", "  "])
    equals = specs.maybe(rng, 0.3, ["=" + space()])
    conversion = specs.maybe(rng, 0.25, ["!r", "!s", "!a"])
    parts = list(specs.spec_parts(rng, "" if conversion else value))
    if parts[1] and rng.random() < 0.3:
        parts[1] = rng.choice(["{xs[0]}", "{i + 7}", "{row['id']}", "{twice(6):d}", "{xs[0]:{i}}"])
    if parts[3] and rng.random() < 0.3:
        parts[3] = rng.choice(["{i}", "{ i * 3 }"])
    takes_spec = conversion or isinstance(value, int | float | str)
    spec = specs.maybe(rng, 0.55 if takes_spec else 0, [":" + "".join(parts)]) or specs.maybe(rng, 0.05, ":")
    return "{" + space() + expression + space() + equals + conversion + spec + "}"


def a_call(rng):
    while True:
        template = "".join(a_field(rng) + rng.choice(["", " ", ", ", "{{", "}} é "]) for _ in range(rng.randint(1, 3)))
        # Python's own parser takes neither of these in source text.
        if "\0" not in template and "\n" not in template:
            return Call(template)
