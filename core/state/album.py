"""A campaign's maps, faces and handouts. The table holds only their names, and the journal the pictures."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, ConfigDict, Field

from adrenatray.core.model import Model, OptionalLine
from adrenatray.core.state.unchanging import Unchanging
from adrenatray.core.text.message import Phrase, Phrases

MOST_PICTURES = 200
NAME_LENGTH = 20
_NAME = re.compile(rf"[0-9a-f]{{{NAME_LENGTH}}}")


class Say(Phrases, subject="album"):
    not_a_name = Phrase("is not the name of a picture")


def _picture_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError(Say.not_a_name())
    return name


PictureName = Annotated[str, AfterValidator(_picture_name)]


class Handout(Model):
    """A picture as the players have it."""

    picture: PictureName
    caption: OptionalLine = ""


class Album(Unchanging):
    model_config = ConfigDict(frozen=True)

    pictures: Annotated[dict[str, PictureName], Field(max_length=MOST_PICTURES)] = {}  # by subject
    handouts: list[Handout] = []  # every other picture is a secret. The one last shown is last
    is_showing: bool = False

    @property
    def showing(self) -> Handout | None:
        return self.handouts[-1] if self.is_showing and self.handouts else None

    def has_shown(self, picture: str) -> bool:
        return any(each.picture == picture for each in self.handouts)

    def with_picture(self, subject: str, picture: str) -> Self:
        return self.model_copy(update={"pictures": self.pictures | {subject: picture}})

    def without_picture(self, subject: str) -> Self:
        return self.model_copy(
            update={"pictures": {key: each for key, each in self.pictures.items() if key != subject}}
        )

    def shown(self, handout: Handout) -> Self:
        handouts = [*self.taken_back(handout.picture).handouts, handout][-MOST_PICTURES:]
        return self.model_copy(update={"handouts": handouts, "is_showing": True})

    def put_away(self) -> Self:
        return self.model_copy(update={"is_showing": False})

    def taken_back(self, picture: str) -> Self:
        album = self.put_away() if self.showing and self.showing.picture == picture else self
        return album.model_copy(update={"handouts": [each for each in self.handouts if each.picture != picture]})
