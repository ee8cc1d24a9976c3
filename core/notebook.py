"""What a campaign remembers in words: notes, people met, rumours, and lines of its story."""

from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.play import Play
from adrenatray.core.errors import BadInput
from adrenatray.core.model import Line, Name, Prose
from adrenatray.core.state.table import Note, NoteKind, State

commands = Commands()


@commands("gm")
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
    play.table.notes = play.table.notes | {note or play.new_id("n"): written}
    play.secret = secret and was_secret
    play.step(f"the note on {title}")


@commands("gm")
def share_note(play: Play[State], note: str, shared: bool = True) -> None:
    found = _note(play, note)
    if found.secret == shared:
        found.secret = not shared
        play.step(f"{'sharing' if shared else 'hiding'} the note on {found.title}")


@commands("gm")
def remove_note(play: Play[State], note: str) -> None:
    found = _note(play, note)
    play.secret = found.secret
    play.step(f"removing the note on {found.title}")
    del play.table.notes[note]


@commands("gm")
def add_to_story(play: Play[State], line: Line) -> None:
    play.step("a line of the story", line)
    play.tell(line)
    play.table.forget_finished_calls()  # or the display would show that instead


def _note(play: Play[State], key: str) -> Note:
    if key not in play.table.notes:
        raise BadInput("There is no such note")
    return play.table.notes[key]
