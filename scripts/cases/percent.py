"""Random uses of the `%` operator."""

from dataclasses import dataclass

from . import specs, values

NOISE = "%%%()*.-0 +#5lhsdfcyZ'é\0\x7f\u200b"
KEYS = ["a", "key", "", "a(b)", "é", "x y", "'"]


@dataclass
class Call:
    template: str
    operand: object

    def run(self):
        return self.template % self.operand

    def to_json(self):
        return {"op": "percent", "template": values.text_to_json(self.template), "operand": values.to_json(self.operand)}


def a_code(rng, value):
    if rng.random() < 0.06:
        return rng.choice("sradiuoxXeEfFgGc")
    match value:
        case int():
            return rng.choice("dddiuoxXsrcfeg")
        case float():
            return rng.choice("fffeEFggGdsr")
        case str():
            return rng.choice("sssrra" + "c" * (len(value) < 3))
        case _:
            return rng.choice("sra")


def a_directive(rng, value, sizes):
    """What follows the key. The argument of each `*` is added to `sizes`, unless that is None."""

    def size(number):
        if sizes is None or rng.random() < 0.85:
            return str(number)
        sizes.append(rng.choices([number, -number, True, 2.0, "3", 2**31, 2**63], [60, 20, 2, 1, 1, 0, 1])[0])
        return "*"

    flags = "".join(rng.choices("-0+ #", k=rng.choice([0, 0, 0, 1, 1, 2, 4])))
    width = size(specs.a_width(rng) + 1) if rng.random() < 0.45 else ""
    precision = "." + specs.maybe(rng, 0.95, [size(specs.a_precision(rng))]) if rng.random() < 0.4 else ""
    if precision == "." and sizes and len(sizes) > width.count("*"):
        precision += "*"
    return flags + width + precision + specs.maybe(rng, 0.02, "hlL") + a_code(rng, value)


def a_call(rng, a_value=values.a_value, typed=False, fields=None):
    """With `typed`, the call can be written in Rust with a literal template."""

    def text():
        return specs.maybe(rng, 0.5, [values.a_str(rng, surrogates=not typed).replace("%", "%%")])

    count = fields or rng.choice([1, 1, 1, 2, 3])
    template, items = text(), []
    if rng.random() < 0.2:
        operand = {key: a_value(rng) for key in sorted(rng.sample(KEYS, count))}
        for key, value in operand.items():
            template += f"%({key}){a_directive(rng, value, None)}{text()}"
    else:
        for _ in range(count):
            value, sizes = a_value(rng), []
            template += f"%{a_directive(rng, value, sizes)}{text()}"
            items += [*sizes, value]
        is_bare = len(items) == 1 and rng.random() < 0.5 and not (typed and isinstance(items[0], tuple))
        operand = items[0] if is_bare else tuple(items)
    if not typed and rng.random() < 0.12:
        template = specs.mutate(rng, template, NOISE)
    elif not typed and rng.random() < 0.03:
        template = "".join(rng.choices(NOISE, k=rng.randrange(7)))
    return Call(template, operand)
