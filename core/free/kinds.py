"""The kinds of dice. A kind's key is its shape, as in "d6", or its colour and its shape, as in "yellow d6"."""

from collections import OrderedDict

from adrenatray.core.dice import Kind

TENS = "d100"
ONES = "d10"
COLOURS = ("white", "black", "red", "blue", "green", "yellow")  # that the camera knows before it is taught any
_DRAWN_IN = {"d20": "red", "d4": "green", "d6": "white", "d8": "blue", TENS: "yellow", ONES: "yellow", "d12": "black"}
SHAPES = tuple(_DRAWN_IN)
ADDED_UP = ("d6", "d4", "d8", "d10", "d12", "d20")  # where any dice will do, with the likeliest first


def kind_key(shape: str, colour: str) -> str:
    return f"{colour} {shape}".strip()


def shape_of(key: str) -> str:
    return key.rpartition(" ")[2]


def kind_of(key: str) -> Kind:
    """As it is where no system gives it a name."""
    colour, _, shape = key.rpartition(" ")
    name = kind_key("tens" if shape == TENS else shape, colour)
    return Kind(name, colour or _DRAWN_IN[shape], shape, label=name)


class Kinds(OrderedDict[str, Kind]):
    """Lists the kinds that are in use, and can describe any other, such as one of a roll that was undone.

    Two in different orders are not equal, since a keypad offers the first.
    """

    def __missing__(self, key: str) -> Kind:
        return kind_of(key)


PLAIN = Kinds({shape: kind_of(shape) for shape in SHAPES})
