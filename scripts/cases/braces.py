"""Random `str.format` calls."""

from dataclasses import dataclass, field

from . import specs, values

KEYWORDS = ["k", "name", "type", "größe", "w", "p", "fill", "a1", "b2", "c3", "d4", "e5", "f6"]
NOISE = "{}{}[]!:.019rsak٦"


@dataclass
class Call:
    template: str = ""
    args: list = field(default_factory=list)
    kwargs: dict = field(default_factory=dict)

    def run(self):
        return self.template.format(*self.args, **self.kwargs)

    def to_json(self):
        case = {
            "op": "format",
            "template": values.text_to_json(self.template),
            "args": [values.to_json(value) for value in self.args],
        }
        keywords = {name: values.to_json(value) for name, value in self.kwargs.items()}
        return case | {"kwargs": keywords} if keywords else case


class Builder:
    """Builds a template field by field, so that every argument is used."""

    def __init__(self, rng, a_value, typed):
        self.rng, self.a_value, self.typed = rng, a_value, typed
        self.call = Call()
        self.automatic = rng.random() < 0.7

    def name_for(self, value):
        call = self.call
        if self.rng.random() < 0.2:
            keyword = self.rng.choice([k for k in KEYWORDS if k not in call.kwargs] or [None])
            if keyword:
                call.kwargs[keyword] = value
                return keyword
        call.args.append(value)
        return "" if self.automatic else str(len(call.args) - 1)

    def path(self, value):
        """Steps into the value, and gives them with what they reach."""
        rng, steps = self.rng, ""
        while rng.random() < (0.6 if isinstance(value, list | tuple | dict) else 0.03):
            if isinstance(value, dict) and value:
                key = rng.choice([*value, *value, 7 if isinstance(next(iter(value)), int) else "z"])
            elif isinstance(value, list | str) or (isinstance(value, tuple) and value):
                key = rng.randrange(len(value) + (not isinstance(value, tuple)))
            elif self.typed:
                break
            else:
                return steps + rng.choice([".real", ".imag", ".denominator", ".x", "[0]", "[a]"]), 1
            steps += f"[{key}]"
            try:
                value = value[key]
            except LookupError:
                return steps, None
        return steps, value

    def spec(self, value):
        rng = self.rng
        if rng.random() < (0.3 if isinstance(value, int | float | str) else 0.9):
            return maybe_colon(rng)
        if rng.random() < 0.85:
            return ":" + specs.a_spec(rng, value)
        parts = list(specs.spec_parts(rng, value))
        for at, part in enumerate(parts):
            if part and rng.random() < (0.7 if at % 2 else 0.12):
                nested = int(part) if at % 2 and rng.random() < 0.9 else part
                if isinstance(nested, int) and rng.random() < 0.05:
                    nested = -nested
                elif at == 0 and len(part) > 1 and part[1] in "<>^=" and rng.random() < 0.3:
                    nested = rng.choice("{}\ud800") + part[1:]
                suffix = specs.maybe(rng, 0.08, ["!s", ":", ":02" if at % 2 else ":.9"])
                parts[at] = "{" + self.name_for(nested) + suffix + "}"
        return ":" + "".join(parts)

    def field(self):
        value = self.a_value(self.rng)
        name = self.name_for(value)
        steps, value = self.path(value)
        conversion = specs.maybe(self.rng, 0.15, ["!r", "!r", "!s", "!a"])
        return "{" + name + steps + conversion + self.spec("" if conversion else value) + "}"

    def text(self):
        if self.rng.random() < 0.5:
            return ""
        return values.a_str(self.rng, surrogates=not self.typed).replace("{", "{{").replace("}", "}}")


def maybe_colon(rng):
    return ":" if rng.random() < 0.05 else ""


def a_call(rng, a_value=values.a_value, typed=False, fields=None):
    """With `typed`, the call can be written in Rust with a literal template."""
    builder = Builder(rng, a_value, typed)
    call = builder.call
    for _ in range(fields or rng.choice([1, 1, 1, 1, 2, 3])):
        call.template += builder.text() + builder.field()
    call.template += builder.text()
    if not typed and rng.random() < 0.1:
        for _ in range(rng.randint(1, 2)):
            call.template = specs.mutate(rng, call.template, NOISE)
    elif not typed and rng.random() < 0.03:
        call.template = "".join(rng.choices(NOISE, k=rng.randrange(9)))
    return call
