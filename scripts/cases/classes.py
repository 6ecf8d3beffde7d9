"""The Python twins of the derived types, paths and errors in tests/derive.rs."""

import os
from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum
from pathlib import PosixPath


@dataclass
class Point:
    x: int
    y: float


@dataclass
class User:
    name: str
    home: Point
    type: Enum
    token: str = field(repr=False)


@dataclass
class Marker:
    pass


@dataclass
class Circle:
    radius: float


@dataclass
class Group:
    shapes: list


@dataclass
class Empty:
    pass


@dataclass
class Money:
    cents: int

    def __str__(self):
        return f"${self.cents / 100:.2f}"


Color = Enum("Color", "RED DARK_RGB_BLUE")
Level = Enum("Level", {"Low": -1, "Normal": 0, "TOP": "t"})
Status = IntEnum("Status", {"NOT_FOUND": 404})
Mode = StrEnum("Mode", "READ_ONLY")


def raised(call):
    try:
        call()
    except Exception as error:
        return error


OBJECTS = {
    "point": Point(-1, 2.0),
    "user": User("it's", Point(0, 0.5), Color.RED, "secret"),
    "marker": Marker(),
    "red": Color.RED,
    "blue": Color.DARK_RGB_BLUE,
    "levels": list(Level),
    "status": Status.NOT_FOUND,
    "mode": Mode.READ_ONLY,
    "shape": Group([Circle(0.1), Empty()]),
    "id": 4200,
    "money": Money(1050),
    "value_error": raised(lambda: format(1, "q")),
    "key_error": raised("{k}".format),
    "exception": Exception("it failed"),
    "os_error": OSError(2, os.strerror(2)),
    "boxed_os_error": OSError(2, os.strerror(2)),
} | {f"path {text}": PosixPath(text) for text in ["", ".", "/", "//a", "///a//b/", "./a/./../é's/."]}

TEMPLATES = ["{}", "{!r}", "{!a}", "{:>24}", "{:,d}", "%s", "%05d", "%.1f", "type"]
ATTRIBUTES = {
    "point": ["{.x:03}", "{.z}"],
    "user": ["{.home.y} {0.name}", "{0.home.y:.0%} {0.type.name} {0.type.value} {0.name[0]}"],
    "status": ["{0.name} {0.value:x}"],
    "shape": ["{.shapes[0].radius}", "{.shapes[1].radius}"],
}


def cases():
    for name, value in OBJECTS.items():
        for template in TEMPLATES + ATTRIBUTES.get(name, []):
            case = {"object": name, "template": template}
            try:
                if template == "type":
                    yield case | {"result": type(value).__name__}
                else:
                    yield case | {"result": template % (value,) if template[0] == "%" else template.format(value)}
            except Exception as error:
                yield case | {"error": type(error).__name__}
