"""The Notes page: all that the campaign remembers, as far as this viewer may know it."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adrenatray.core import notebook, pictures
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.parts import (
    Button,
    ChoiceEntry,
    Form,
    LinesEntry,
    Menu,
    Part,
    Picture,
    TextEntry,
    TickEntry,
)
from adrenatray.core.contract.screens import Keepsake
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.contract.words import Say as Shared
from adrenatray.core.model import LONGEST_LINE
from adrenatray.core.state.table import Note, NoteKind, State, Table
from adrenatray.core.text.language import ENGLISH, Language, alphabetical
from adrenatray.core.text.message import Message, Words
from adrenatray.core.views.sharing import shared_by_notes
from adrenatray.core.views.words import Say

_HEADINGS: dict[NoteKind, Message] = {"person": Shared.people_met(), "rumour": Say.rumours(), "note": Say.notes()}
_KINDS = {"note": Say.a_note(), "person": Say.a_person(), "rumour": Say.a_rumour()}


@dataclass(frozen=True)
class NotesView:
    search: str
    shelves: dict[Words, list[Keepsake]]  # by heading
    pictures: dict[str, Sequence[Part]]  # by the id of their keepsake
    handouts: Sequence[Sequence[Part]]  # newest first
    new_note: Form | None
    new_line: Form | None
    forms: Sequence[Part]  # the game's own


def notes_view(
    game: Game[Any], table: Table[Any], viewer: Viewer, search: str, language: Language = ENGLISH
) -> NotesView:
    """It is sorted and searched by the words that a reader of that language sees."""
    everything = [*_notes(game, table, viewer), *game.screens.keepsakes(table.state, viewer)]
    shelves: dict[Words, list[Keepsake]] = {}
    for each in sorted(everything, key=lambda each: alphabetical(language.say(each.heading))):
        if (viewer.is_gm or not each.is_secret) and _matches(_words_of(each, language), search):
            shelves.setdefault(each.heading, []).append(each)
    its_pictures = {each.id: _picture(table.state, each, viewer) for shelf in shelves.values() for each in shelf}
    handouts = _handouts(table.state, viewer, search)
    if not viewer.is_gm:
        return NotesView(search, shelves, its_pictures, handouts, None, None, ())
    new_line = Form(
        partial_order(notebook.add_to_story), Say.tell_it(), [TextEntry("line", Say.line(), most=LONGEST_LINE)]
    )
    forms = game.screens.keepsake_forms(table.state)
    return NotesView(search, shelves, its_pictures, handouts, _form(None, None), new_line, forms)


@shared_by_notes
def _notes(game: Game[Any], table: Table[Any], viewer: Viewer) -> list[Keepsake]:
    """Newest first."""
    return [_keepsake(key, table.notes[key], viewer) for key in reversed(table.notes)]


def _picture(state: State, keepsake: Keepsake, viewer: Viewer) -> Sequence[Part]:
    """Sharing a note does not show its picture."""
    if not keepsake.subject:
        return ()
    if viewer.is_gm:
        return pictures.chooser(state, keepsake.subject, "" if keepsake.is_secret else keepsake.title)
    picture = state.album.pictures.get(keepsake.subject, "")
    return [Picture(picture)] if state.album.has_shown(picture) else ()


def _handouts(state: State, viewer: Viewer, search: str) -> list[Sequence[Part]]:
    found = [each for each in reversed(state.album.handouts) if _matches(each.caption, search)]
    if not viewer.is_gm:
        return [[Picture(each.picture, caption=each.caption)] for each in found]
    return [
        [pictures.thumbnail(state, each.picture, each.caption), pictures.take_back_button(each.picture)]
        for each in found
    ]


def _keepsake(key: str, note: Note, viewer: Viewer) -> Keepsake:
    controls: list[Part] = []
    if viewer.is_gm:
        controls = [
            Button(
                Say.share() if note.secret else Say.hide(),
                order(notebook.share_note, note=key, shared=note.secret),
                "tiny",
            ),
            Menu(f"edit-{key}", Say.edit(), [_form(key, note)], note.title, "tiny"),
            Button(Say.remove(), order(notebook.remove_note, note=key), "tiny"),
        ]
    return Keepsake(
        key, _HEADINGS[note.kind], note.title, note.text, note.secret, controls, pictures.subject("note", key)
    )


def _form(key: str | None, note: Note | None) -> Form:
    entries = [
        ChoiceEntry("kind", "", _KINDS, note.kind if note else "note"),
        TextEntry("title", Say.about(), text=note.title if note else ""),
        LinesEntry("text", Say.what_is_known(), note.text if note else "", is_required=False),
        TickEntry("secret", Say.secret(), note.secret if note else True),
    ]
    return Form(partial_order(notebook.write_note, note=key), Say.save(), entries)


def _words_of(keepsake: Keepsake, language: Language) -> str:
    return " ".join(language.say(words) for words in (keepsake.heading, keepsake.title, keepsake.text))


def _matches(text: str, search: str) -> bool:
    if not search:
        return True
    text = _plain(text)
    return all(word in text for word in _plain(search).split())


def _plain(text: str) -> str:
    """Without letter case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
