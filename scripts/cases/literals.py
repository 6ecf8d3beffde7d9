"""The same calls as Rust source, with literal templates and typed arguments."""

import itertools
import math
import re

from . import braces, fstrings, outcomes, percent, values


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
    """What follows the template in a macro call."""
    match call:
        case braces.Call():
            keywords = [f"{'r#type' if k == 'type' else k} = {expression(rng, v)}" for k, v in call.kwargs.items()]
            return "".join(", " + source for source in [*(expression(rng, value) for value in call.args), *keywords])
        case percent.Call(operand=dict()) if "%(" in call.template.replace("%%", ""):
            return " % {" + ", ".join(f"{string(k)}: {expression(rng, v)}" for k, v in call.operand.items()) + "}"
        case percent.Call(operand=tuple()):
            items = "(" + "".join(expression(rng, item) + "," for item in call.operand) + ")"
            return " % " + rng.choice([items, items, "&" + items])
        case percent.Call():
            return " % " + expression(rng, call.operand)
    return ""


def depends_on_a_value(call, outcome):
    """Whether the call's only fault is one that its types do not show."""
    if isinstance(call, percent.Call):
        return isinstance(outcome, OverflowError) and call.template.count("%") == 1
    is_lookup = isinstance(outcome, KeyError) or str(outcome).endswith("index out of range")
    is_alone = call.template.count("{") == 1
    return is_alone and (isinstance(outcome, OverflowError) or (is_lookup and ":" not in call.template))


def valid(rng, count):
    """Lines that call `agree!` or `fstring!`: half of them `str.format`, and a quarter each of the others."""

    def lines(macro, a_call, **options):
        for call, outcome in outcomes.stream(a_call, rng, **options):
            if isinstance(outcome, str):
                expected = f"Ok({string(outcome)})"
            elif depends_on_a_value(call, outcome):
                expected = f"Err::<&str, _>(({string(type(outcome).__name__)}, {string(str(outcome))}))"
            else:
                continue
            yield f"{macro}!({expected}, {string(call.template)}{arguments(rng, call)});"

    return [
        *itertools.islice(lines("agree", braces.a_call, a_value=a_typed_value, typed=True), count // 2),
        *itertools.islice(lines("agree", percent.a_call, a_value=a_typed_value, typed=True), count // 4),
        *itertools.islice(lines("fstring", fstrings.a_call), count // 4),
    ]


def invalid(rng, count):
    """Pairs of a `pyformat!` call with one fault that its types show, and Python's message."""

    def pairs(a_call):
        for call, outcome in outcomes.stream(a_call, rng, a_value=a_typed_value, typed=True, fields=1):
            depends_on_value = re.search("NoneType|NaN|of length", str(outcome))
            is_one_value = "*" not in call.template if a_call is percent.a_call else len(call.args) + len(call.kwargs) == 1
            if isinstance(outcome, ValueError | TypeError) and not depends_on_value and is_one_value:
                yield f"pyformat!({string(call.template)}{arguments(rng, call)})", str(outcome)

    return [*itertools.islice(pairs(braces.a_call), count * 4 // 5), *itertools.islice(pairs(percent.a_call), count // 5)]


def test_functions(lines):
    """Short functions, because the compiler is slow on long ones."""
    source = ""
    for number, batch in enumerate(itertools.batched(lines, 25)):
        scope = [f"scope!({' '.join(fstrings.SCOPE)});"] if batch[-1].startswith("fstring") else []
        source += f"\n#[test]\nfn batch_{number}() {{\n" + "".join(f"    {line}\n" for line in [*scope, *batch]) + "}\n"
    return source
