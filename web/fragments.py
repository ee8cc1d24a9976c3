"""Pieces of pages are drawn again only when what they show has changed.

This is for macros that templates import, which therefore see nothing of a page but their arguments. A piece's HTML is
used again only if they are equal, so where it is looked for decides no more than how often it is found.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from adrenatray.core.text.language import Language

Macro = Callable[..., str]
_FORMS_KEPT = 3  # of one piece. The GM's and a phone's differ, and a step may bring back the one before
_GENERATION = 3000  # pieces. Those that no page has asked for while this many others were drawn are forgotten


@dataclass(eq=False, slots=True)
class _Piece:
    view: object
    html: str = ""
    inner: defaultdict[Macro, list["_Piece"]] = field(default_factory=partial(defaultdict, list))  # in their order


class Fragments:
    def __init__(self) -> None:
        self._young: dict[Hashable, list[_Piece]] = {}
        self._old: dict[Hashable, list[_Piece]] = {}
        self._languages: dict[Language, int] = {}  # numbered, since a language is slow to hash
        self._language = 0
        self._open: list[tuple[_Piece, Sequence[_Piece]]] = []  # each that is being drawn, with its earlier forms

    def page(self, name: Hashable, language: Language, draw: Callable[[], str]) -> str:
        """All pieces are drawn within this. The page itself always is, since it may show what is not in its view."""
        self._language = self._languages.setdefault(language, len(self._languages))
        forms = self._forms_of(name)
        page = self._draw(None, forms, draw)
        html, page.html = page.html, ""
        forms[:] = [page]
        return html

    def once(self, macro: Macro) -> Macro:
        """For a piece that is known on every page by its first argument, or by that one's `id`."""

        def draw(first: Any, *others: Any, **named: Any) -> str:
            name = first if isinstance(first, str | int) else getattr(first, "id", None)
            forms = self._forms_of((macro, name))
            view = first, others, named
            if piece := _showing(view, forms):
                forms.remove(piece)
            else:
                piece = self._draw(view, forms, partial(macro, first, *others, **named))
            forms.insert(0, piece)
            del forms[_FORMS_KEPT:]
            return piece.html

        return draw

    def in_place(self, macro: Macro) -> Macro:
        """For a piece that is known by its place within the piece or the page around it."""

        def draw(*args: Any, **named: Any) -> str:
            outer, outer_forms = self._open[-1]
            place = len(outer.inner[macro])
            forms = [each.inner[macro][place] for each in outer_forms if place < len(each.inner[macro])]
            view = args, named
            piece = _showing(view, forms) or self._draw(view, forms, partial(macro, *args, **named))
            outer.inner[macro].append(piece)
            return piece.html

        return draw

    def forget(self) -> None:
        self._young = {}
        self._old = {}

    def _draw(self, view: object, forms: Sequence[_Piece], draw: Callable[[], str]) -> _Piece:
        piece = _Piece(view)
        self._open.append((piece, forms))
        try:
            piece.html = draw()
        finally:
            self._open.pop()
        return piece

    def _forms_of(self, name: Hashable) -> list[_Piece]:
        key = name, self._language
        if key not in self._young:
            if len(self._young) >= _GENERATION:
                self._old = self._young
                self._young = {}
            self._young[key] = self._old.pop(key, [])
        return self._young[key]


def _showing(view: object, forms: Sequence[_Piece]) -> _Piece | None:
    for piece in forms:
        if piece.view == view:
            piece.view = view  # the newest, which other pages share and so compare at once
            return piece
    return None
