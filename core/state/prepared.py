"""A Mission as the GM prepares it, and how far the party has got in it. A game adds what its scenes hold."""

from collections import Counter
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field

from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import Model, Name, OptionalLine, Prose
from adrenatray.core.state.lazy import LazyDict
from adrenatray.core.state.table import State
from adrenatray.core.text.message import Phrase, Phrases

MOST_MISSIONS = 30
MOST_SCENES = 30
MOST_OF_EACH = 12  # in one scene


class Say(Phrases, subject="prepared"):
    no_such_mission = Phrase("There is no such Mission")
    no_such_scene = Phrase("There is no such scene")
    none_under_way = Phrase("No prepared Mission is under way")
    not_in_this_mission = Phrase("That scene is not in this Mission")
    has_twice = Phrase("has {twice} twice")


class Scene(Model):
    """Each list that a game adds is one of the scene's *parts*, such as its fights."""

    name: Name
    notes: Prose = ""  # for the GM alone
    display: OptionalLine = ""
    show_name: bool = False  # to the players

    @property
    def public_name(self) -> str:
        return self.name if self.show_name else ""

    @property
    def parts(self) -> list[str]:
        return [field for field, value in self if isinstance(value, list)]


Sc = TypeVar("Sc", bound=Scene)


class Mission(Model, Generic[Sc]):
    name: Name
    notes: Prose = ""
    scenes: Annotated[dict[str, Sc], Field(max_length=MOST_SCENES)] = {}  # by id, in order
    played: bool = False


M = TypeVar("M", bound=Mission[Any])


class Done(Model):
    scene: str
    part: str
    name: str


class Progress(Model):
    mission: str
    scene: str
    done: list[Done] = []

    def count(self, scene: str, part: str) -> Counter[str]:
        return Counter(each.name for each in self.done if (each.scene, each.part) == (scene, part))

    def mark_done(self, scene: str, part: str, name: str) -> None:
        self.done.append(Done(scene=scene, part=part, name=name))


def shelf_of(mission: type[M]) -> Any:
    """The default of a game's `missions`."""
    return Field(default_factory=lambda: LazyDict(mission), max_length=MOST_MISSIONS)


def check_named_once(names: list[str]) -> None:
    """For a scene's validator, since what is done is remembered by name."""
    for name in names:
        if names.count(name) > 1:
            raise ValueError(Say.has_twice(twice=name))


class WithMissions(State, Generic[M, Sc]):
    """The state of a game that has them, which declares `missions` again with `shelf_of` as its default."""

    missions: LazyDict[M]
    progress: Progress | None = None

    @property
    def mission_keys(self) -> dict[str, str]:
        """By name."""
        return {name: key for key, name in self.missions.peek("name").items()}

    @property
    def present_scene(self) -> Sc | None:
        return self.scene(self.progress.scene) if self.progress else None

    def mission(self, key: str) -> M:
        if key not in self.missions:
            raise BadInput(Say.no_such_mission())
        return self.missions[key]

    def under_way(self) -> Progress:
        if self.progress is None:
            raise NotAllowed(Say.none_under_way())
        return self.progress

    def scene(self, key: str) -> Sc:
        """Of the Mission that is under way."""
        scenes: dict[str, Sc] = self.mission(self.under_way().mission).scenes
        if key not in scenes:
            raise NotAllowed(Say.not_in_this_mission())
        return scenes[key]

    def find_scene(self, key: str) -> tuple[M, Sc]:
        """Of any Mission."""
        for mission, scenes in self.missions.peek("scenes").items():
            if key in scenes:
                return self.missions[mission], self.missions[mission].scenes[key]
        raise BadInput(Say.no_such_scene())


Prepared = WithMissions[Any, Any]
