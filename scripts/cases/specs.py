"""Random specs in the format mini-language, most of which suit their value."""

FILLS = " 0*_<>=^.,#z+-!:[é─🙂\n\0"
NOISE = "<>=^+- z#0019,_..sbcdoxXneEfFgG%qr?!$é²٦３\0\x7f'"


def maybe(rng, chance, options):
    return rng.choice(options) if rng.random() < chance else ""


def a_width(rng):
    return rng.choice([rng.randrange(12), rng.randrange(30), rng.randrange(30), rng.randrange(80)])


def a_precision(rng):
    if rng.random() < 0.02:
        return rng.choice([rng.randrange(120), rng.randrange(1200)])
    return rng.choice([rng.randrange(4), rng.randrange(8), rng.randrange(22)])


def spec_parts(rng, value):
    """The spec as (before the width, width, between, precision, after)."""
    if rng.random() < 0.06:
        value = rng.choice([1, 1.0, ""])
    is_text = not isinstance(value, int | float)
    if is_text:
        code = maybe(rng, 0.3, "s")
    elif isinstance(value, int) and rng.random() < 0.8:
        code = maybe(rng, 0.7, "ddxXbonc")
    else:
        code = maybe(rng, 0.8, "fffeeggEFGn%")
    has_fraction = is_text or isinstance(value, float) or code in tuple("eEfFgG%")
    number = 0.02 if is_text else 1
    align = maybe(rng, 0.4, "<>^" if is_text and rng.random() < 0.97 else "<>^=")
    before = (
        (align and maybe(rng, 0.5, FILLS) + align)
        + maybe(rng, 0.25 * number, "+- ")
        + maybe(rng, 0.12 * number if has_fraction else 0.01, "z")
        + maybe(rng, 0.18 * number, "#")
        + maybe(rng, 0.2, "0")
    )
    width = str(a_width(rng)) if rng.random() < 0.55 else ""
    if rng.random() < 0.004:
        width = str(rng.randrange(700))
    separators = "_" if code in tuple("boxX") and rng.random() < 0.9 else ",_"
    between = maybe(rng, 0.02 if is_text or code in ("c", "n") else 0.25, separators)
    precision = str(a_precision(rng)) if rng.random() < (0.7 if has_fraction else 0.01) else ""
    fraction = maybe(rng, 0.1 if has_fraction else 0.01, ",_")
    return before, width, between + ("." if precision or fraction else ""), precision, fraction + code


def mutate(rng, text, noise):
    at = rng.randint(0, len(text))
    return text[:at] + maybe(rng, 0.75, noise) + text[at + rng.randrange(2) :]


def a_spec(rng, value):
    spec = "".join(spec_parts(rng, value))
    if rng.random() < 0.002:
        return rng.choice(["9223372036854775808", ".9223372036854775808f", ".2147482624f", ".4294967296"])
    return mutate(rng, spec, NOISE) if rng.random() < 0.07 else spec
