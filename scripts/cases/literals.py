"""The same calls as Rust source, with literal templates and typed arguments."""

import itertools
import math

from . import braces, values

# What Python raises for a value, where the types alone do not tell.
VALUE_ERRORS = (KeyError, OverflowError)


def a_typed_value(rng):
    """A scalar, or a container whose items have one type."""
    if rng.random() < 0.88:
        return values.a_scalar(rng)
    an_item = rng.choice([lambda: rng.randint(-999, 999), rng.random, lambda: values.a_str(rng, False)])
    return values.a_container(rng, an_item) or [1]


def string(text):
    if isinstance(values.text_to_json(text), list):
        return f"text(&{values.text_to_json(text)})"
    plain = lambda c: " " <= c <= "~" or (c.isalpha() and c < "\u0590")
    return '"' + "".join("\\" + c if c in '"\\' else c if plain(c) else f"\\u{{{ord(c):x}}}" for c in text) + '"'


def expression(rng, value, nested=False):
    """Picks one of the Rust types that can hold the value. Items of a container get a fixed one."""
    match value:
        case None:
            return "None::<Custom>"
        case bool():
            source = str(value).lower()
        case int():
            fitting = [name for name, (low, high) in values.INT_TYPES.items() if low <= value <= high]
            source = f"{value}_{'i64' if nested else rng.choice(fitting)}"
        case float():
            name = "f32" if isinstance(value, values.Single) else "f64"
            special = {"nan": "NAN", "inf": "INFINITY", "-inf": "NEG_INFINITY"}
            source = f"{value!r}_{name}" if math.isfinite(value) else f"{name}::{special[repr(value)]}"
        case str():
            source = string(value)
            if not nested and source.startswith('"'):
                forms = ["{}", "{}", "String::from({})", "UString::from({})"]
                source = rng.choice(forms).format(source)
                if len(value) == 1 and value != "'" and rng.random() < 0.5:
                    source = f"'{string(value)[1:-1]}'"
        case list():
            source = rng.choice(["vec![{}]", "[{}]"]).format(", ".join(expression(rng, v, True) for v in value))
        case tuple():
            source = "(" + "".join(expression(rng, item, True) + "," for item in value) + ")"
        case dict():
            pairs = ", ".join(f"({expression(rng, k, True)}, {expression(rng, v, True)})" for k, v in value.items())
            source = f"BTreeMap::from([{pairs}])"
    if nested or isinstance(value, str | list | tuple | dict):
        return source
    return rng.choice(["{}"] * 7 + ["&{}", "Box::new({})", "Some({})"]).format(source)


def arguments(rng, call):
    keywords = [f"{'r#type' if k == 'type' else k} = {expression(rng, v)}" for k, v in call.kwargs.items()]
    return ", ".join([string(call.template), *(expression(rng, value) for value in call.args), *keywords])


def depends_on_a_value(outcome):
    return isinstance(outcome, VALUE_ERRORS) or str(outcome).endswith("index out of range")


def valid(rng, count):
    """Lines of `agree!(expected, template, arguments)`."""

    def lines():
        for call, outcome in braces.cases(rng, a_value=a_typed_value, typed=True, fields=None):
            if isinstance(outcome, str):
                expected = f"Ok({string(outcome)})"
            elif depends_on_a_value(outcome) and call.template.count("{") == 1 and (
                ":" not in call.template or isinstance(outcome, OverflowError)
            ):
                expected = f"Err(({string(type(outcome).__name__)}, {string(str(outcome))}))"
                expected = f"{expected[:3]}::<&str, _>{expected[3:]}"
            else:
                continue
            yield f"agree!({expected}, {arguments(rng, call)});"

    return list(itertools.islice(lines(), count))


def invalid(rng, count):
    """Pairs of a `pyformat!` call with one fault that its types show, and Python's message."""

    def pairs():
        for call, outcome in braces.cases(rng, a_value=a_typed_value, typed=True, fields=1):
            values_given = [*call.args, *call.kwargs.values()]
            is_static = isinstance(outcome, ValueError | TypeError) and "NoneType" not in str(outcome)
            if is_static and len(values_given) == 1:
                yield f"pyformat!({arguments(rng, call)})", str(outcome)

    return list(itertools.islice(pairs(), count))


def test_functions(lines):
    """Short functions, because the compiler is slow on long ones."""
    return "".join(
        f"\n#[test]\nfn batch_{number}() {{\n" + "".join(f"    {line}\n" for line in batch) + "}\n"
        for number, batch in enumerate(itertools.batched(lines, 25))
    )
