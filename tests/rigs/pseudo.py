"""A language with no Latin letters, so that any word which still has them has bypassed the catalogue."""

import re
import string
from functools import cache
from html.parser import HTMLParser

from babel import Locale
from babel.messages.catalog import Catalog

from translation.catalogues import template

LOCALE = "de"  # whose place it takes
_GREEK = "αβψδεφγηιξκλμνοπϙρστθωϝχυζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
_NOT_WORDS = re.compile(r"(\{[^}]*\}|<[^>]*>)")
_READ_ATTRIBUTES = ("title", "alt", "aria-label", "placeholder", "label", "data-confirm", "data-lead")
_NOT_READ = ("script", "style", "code", "textarea")
_FROM_BABEL = {
    "und",
    "oder",
    *(name.rstrip(".") for name in Locale(LOCALE).days["format"]["abbreviated"].values()),
    *(name.rstrip(".") for name in Locale(LOCALE).months["format"]["abbreviated"].values()),
}
_NOTATION = re.compile(r"\b\d*[dD][\d%F][\w%!<>=]*")


@cache
def catalogue():
    pseudo = Catalog(LOCALE)
    for message in template():
        if message.id:
            words = tuple(map(_disguised, message.id)) if message.pluralizable else _disguised(message.id)
            pseudo.add(message.id, words, context=message.context)
    return pseudo


def _disguised(english):
    return "".join(part if at % 2 else part.translate(_LETTERS) for at, part in enumerate(_NOT_WORDS.split(english)))


def english_in(text, typed):
    """The words that are left once all that people `typed` is taken out."""
    for each in sorted(typed, key=len, reverse=True):
        if each in text:
            text = re.sub(rf"(?<![a-zA-Z]){re.escape(each)}(?![a-zA-Z])", " ", text)
    words = re.findall(r"[^\W\d_]{2,}", _NOTATION.sub(" ", text))
    return [word for word in words if re.search("[a-zA-Z]{2}", word) and word not in _FROM_BABEL]


def texts_of(html):
    """All that a person reads or hears of a page."""
    reader = _Reader()
    reader.feed(html)
    return reader.texts


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts = set()
        self._is_read = True

    def handle_starttag(self, tag, attrs):
        self._is_read = tag not in _NOT_READ
        self.texts |= {value for name, value in attrs if name in _READ_ATTRIBUTES and value}

    def handle_endtag(self, tag):
        self._is_read = True

    def handle_data(self, data):
        if self._is_read:
            self.texts.add(" ".join(data.split()))
