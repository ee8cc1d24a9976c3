"""Pieces of pages are drawn again only when what they show has changed."""

from collections.abc import Callable
from typing import Any, NamedTuple

from markupsafe import Markup

from adrenatray.core.text.language import spoken

Macro = Callable[..., Markup]
_FORMS_KEPT = 3  # of one piece. The GM's and a phone's differ, and a step may bring back the one before
_GENERATION = 3000  # pieces. Those that no page has asked for while this many others were drawn are forgotten


class _Drawn(NamedTuple):
    view: object
    html: Markup


class Fragments:
    def __init__(self) -> None:
        self._young: dict[object, list[_Drawn]] = {}
        self._old: dict[object, list[_Drawn]] = {}

    def once(self, macro: Macro) -> Macro:
        """For a macro that templates import, which therefore sees nothing of a page but its arguments."""

        def draw(first: Any, *others: Any, **named: Any) -> Markup:
            name = first if isinstance(first, str | int) else getattr(first, "id", None)
            forms = self._forms_of((macro, name, spoken()))
            view = first, others, named
            at = next((at for at, each in enumerate(forms) if each.view == view), None)
            html = macro(first, *others, **named) if at is None else forms.pop(at).html
            forms.insert(0, _Drawn(view, html))  # the newest view, which other pages share and so compare at once
            del forms[_FORMS_KEPT:]
            return html

        return draw

    def forget(self) -> None:
        self._young = {}
        self._old = {}

    def _forms_of(self, piece: object) -> list[_Drawn]:
        if piece not in self._young:
            if len(self._young) >= _GENERATION:
                self._old = self._young
                self._young = {}
            self._young[piece] = self._old.pop(piece, [])
        return self._young[piece]
