"""What a campaign remembers in words: notes, people met, rumours, and lines of its story."""

from adrenatray.core import pictures
from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.play import Play
from adrenatray.core.errors import BadInput
from adrenatray.core.model import Line, Model, Name, Prose
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Note, NoteKind, State
from adrenatray.core.text.message import Phrase, Phrases, verbatim

commands = Commands()


class Say(Phrases, subject="notes"):
    writing = Phrase("the note on {title}")
    sharing = Phrase("sharing the note on {title}")
    hiding = Phrase("hiding the note on {title}")
    removing = Phrase("removing the note on {title}")
    telling = Phrase("a line of the story")
    no_such_note = Phrase("There is no such note")


class Diary(Model):
    """What a player writes on their own sheet, in any game."""

    background: Prose = ""
    notes: Prose = ""


@commands("gm", activity=Activity.PREPARING)
def write_note(
    play: Play[State],
    title: Name,
    text: Prose = "",
    kind: NoteKind = "note",
    secret: bool = True,
    note: str | None = None,
) -> None:
    """With `note`, in place of that one."""
    was_secret = note is None or _note(play, note).secret
    written = Note(kind=kind, title=title, text=text, secret=secret)
    play.table.notes[note or play.new_id("n")] = written
    play.secret = secret and was_secret
    play.step(Say.writing(title=title))


@commands("gm", activity=Activity.PREPARING)
def share_note(play: Play[State], note: str, shared: bool = True) -> None:
    found = _note(play, note)
    if found.secret == shared:
        found.secret = not shared
        play.step(Say.sharing(title=found.title) if shared else Say.hiding(title=found.title))


@commands("gm", activity=Activity.PREPARING)
def remove_note(play: Play[State], note: str) -> None:
    found = _note(play, note)
    play.secret = found.secret
    play.step(Say.removing(title=found.title))
    del play.table.notes[note]
    pictures.forget(play.state, pictures.subject("note", note))


@commands("gm", activity=Activity.PLAY)
def add_to_story(play: Play[State], line: Line) -> None:
    play.step(Say.telling(), verbatim(line))
    play.tell(verbatim(line))
    play.table.forget_finished_groups()  # or the display would show that instead


def _note(play: Play[State], key: str) -> Note:
    if key not in play.table.notes:
        raise BadInput(Say.no_such_note())
    return play.table.notes[key]
