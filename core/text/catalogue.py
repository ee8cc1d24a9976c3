"""The one catalogue: the English of every message, by key. Each `Phrases` class adds its own."""

from typing import NamedTuple


class Wording(NamedTuple):
    """Templates for `str.format`."""

    one: str
    many: str = ""  # if it has a plural, which its `count` chooses


CATALOGUE: dict[str, Wording] = {}

# These keys have no wording. A language knows how to make each.
VERBATIM = "verbatim"
TERM = "term"
LISTED = "listed"
EITHER = "either"
JOINED = "joined"
SENTENCE = "sentence"
DATA = "data"  # this one brings its own
WORDED = "worded"

SAMPLE = "sample"  # in a translation, the context of the text of the sample Missions and the demo
GIVEN = "given"  # that of the names which the rules give by themselves, such as "Infected {number}"
SCRIPT = "script"  # and that of the words of the pages' scripts
