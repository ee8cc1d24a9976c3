"""A picture for a scene, a note, a person or an enemy, which is a secret until the GM shows it."""

from typing import Literal
from urllib.parse import urlencode

from adrenatray.core.contract.commands import Commands, Repeat, order
from adrenatray.core.contract.parts import Button, Part, Picture, Upload
from adrenatray.core.contract.play import Play
from adrenatray.core.errors import BadInput
from adrenatray.core.model import Line, OptionalLine
from adrenatray.core.state.album import MOST_PICTURES, Handout, PictureName
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.prepared import WithMissions
from adrenatray.core.state.table import State
from adrenatray.core.text.message import Phrase, Phrases, Words

commands = Commands()
Kind = Literal["scene", "backdrop", "note", "person", "enemy"]


class Say(Phrases, subject="pictures"):
    adding = Phrase("adding a picture")
    removing = Phrase("removing a picture")
    showing = Phrase("showing a picture")
    putting_away = Phrase("putting the picture away")
    taking_back = Phrase("taking a picture back")
    no_such_picture = Phrase("That picture is no longer in the campaign")
    too_many = Phrase("A campaign holds at most {most} pictures: remove one first")
    show = Phrase("Show")
    show_it = Phrase("Show it on the display and on phones")
    put_away = Phrase("Put away")
    take_back = Phrase("Take back")
    players_lose_it = Phrase("The players can no longer look at it")
    add_picture = Phrase("+ Picture")
    add_backdrop = Phrase("+ Backdrop")
    behind_the_display = Phrase("Backdrop")
    change = Phrase("Change")
    remove = Phrase("Remove the picture")


def subject(kind: Kind, key: str) -> str:
    """What a picture is of. `key` is its id, or its name if it has none."""
    return f"{kind}:{key}"


@commands("gm", repeat=Repeat.COUNTS, activity=Activity.PREPARING)
def set_picture(play: Play[State], subject: Line, picture: PictureName | None = None) -> None:
    """With no `picture`, the subject loses its own."""
    play.secret = True
    if picture is None:
        forget(play.state, subject)
        play.step(Say.removing())
    else:
        attach(play.state, subject, picture)
        play.step(Say.adding())


@commands("gm", activity=Activity.PLAY)
def show_picture(play: Play[State], picture: PictureName, caption: OptionalLine = "") -> None:
    album = play.state.album
    if picture not in album.pictures.values() and not album.has_shown(picture):
        raise BadInput(Say.no_such_picture())
    play.state.album = album.shown(Handout(picture=picture, caption=caption))
    play.table.clear_the_display()
    play.step(Say.showing())


@commands("gm")
def put_picture_away(play: Play[State]) -> None:
    """The players can still find it among what they know."""
    play.state.album = play.state.album.put_away()
    play.step(Say.putting_away())


@commands("gm")
def take_picture_back(play: Play[State], picture: PictureName) -> None:
    play.state.album = play.state.album.taken_back(picture)
    play.step(Say.taking_back())


def attach(state: State, subject: str, picture: str) -> None:
    album = state.album.with_picture(subject, picture)
    if len(album.pictures) > MOST_PICTURES:
        raise BadInput(Say.too_many(most=MOST_PICTURES))
    state.album = album


def forget(state: State, subject: str) -> None:
    """For when the subject is removed. If the players were shown its picture, they keep that."""
    state.album = state.album.without_picture(subject)


def backdrop(state: State) -> str:
    """The present scene's, if it has one. Coming to the scene is what shows it."""
    if isinstance(state, WithMissions) and state.progress:
        return state.album.pictures.get(subject("backdrop", state.progress.scene), "")
    return ""


def is_public(state: State, picture: str) -> bool:
    return state.album.has_shown(picture) or picture == backdrop(state)


def thumbnail(state: State, picture: str, caption: Words = "") -> Picture:
    """For the GM. A tap shows it, or puts it away."""
    showing = state.album.showing
    if showing and showing.picture == picture:
        return Picture(picture, Button(Say.put_away(), order(put_picture_away), "main"))
    show = order(show_picture, picture=picture, caption=str(caption))
    return Picture(picture, Button(Say.show(), show, title=Say.show_it()))


def shower(state: State, subject: str, caption: Words = "") -> list[Part]:
    """The subject's thumbnail, if it has a picture. The players will read `caption` under it."""
    picture = state.album.pictures.get(subject)
    return [thumbnail(state, picture, caption)] if picture else []


def chooser(state: State, subject: str, caption: Words = "") -> list[Part]:
    """The same, with the controls that add, change and remove it."""
    return [*shower(state, subject, caption), *_editing(state, subject, Say.add_picture())]


def backdrop_chooser(state: State, scene: str) -> list[Part]:
    its_own = subject("backdrop", scene)
    picture = state.album.pictures.get(its_own)
    preview = [Picture(picture, caption=Say.behind_the_display())] if picture else []
    return [*preview, *_editing(state, its_own, Say.add_backdrop())]


def take_back_button(picture: str) -> Button:
    return Button(Say.take_back(), order(take_picture_back, picture=picture), "tiny", title=Say.players_lose_it())


def _editing(state: State, subject: str, add: Words) -> list[Part]:
    address = f"/api/album?{urlencode({'subject': subject})}"
    if subject not in state.album.pictures:
        return [Upload(add, address, "image/*", "tiny")]
    removal = Button("×", order(set_picture, subject=subject), "tiny", title=Say.remove())
    return [Upload(Say.change(), address, "image/*", "tiny"), removal]
