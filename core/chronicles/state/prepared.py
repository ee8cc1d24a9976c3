"""A Mission as the GM prepares it, and how far the party has got in it."""

import math
from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import Field, FiniteFloat, model_validator

from adrenatray.core.chronicles.library import Action, Dl, Threat
from adrenatray.core.chronicles.state.fight import AddOn, Ambush, Group, Mutation
from adrenatray.core.chronicles.state.words import Say
from adrenatray.core.model import AnyCase, Model, Name, OptionalLine, Prose, Small

BOOST = 5
OBJECTIVE_XP = 5
MISSION_XP = 4
MOST_MISSIONS = 30
_MOST_SCENES = 30
_MOST_OF_EACH = 12  # in one scene
ScenePart = Literal["objectives", "fights", "rolls", "loot"]


class Foes(Model):
    enemy: Name
    each: Annotated[FiniteFloat, Field(ge=0, le=20)] = 0  # for each Survivor present, rounded up in all
    count: Small = 0  # and this many more
    mutation: Annotated[Mutation, AnyCase] = ""
    add_ons: list[Annotated[AddOn, AnyCase]] = []
    extra_hp: Small = 0

    @model_validator(mode="after")
    def _some(self) -> Self:
        if not (self.each or self.count):
            raise ValueError(Say.needs_count())
        return self

    def against(self, survivors: int) -> Group:
        count = math.ceil(round(self.each * survivors, 6)) + self.count
        return Group(
            enemy=self.enemy, count=count, mutation=self.mutation, add_ons=self.add_ons, extra_hp=self.extra_hp
        )


class SavedFight(Model):
    name: Name
    enemies: Annotated[list[Foes], Field(max_length=_MOST_OF_EACH)] = []
    horde: bool = False  # one comes with those enemies
    surprised: bool = False
    dark: bool = False
    ambush: Ambush = 0

    @property
    def has_horde(self) -> bool:
        """By the Threat Level."""
        return self.horde or not self.enemies


class Objective(Model):
    name: Name
    xp: Small = OBJECTIVE_XP
    boost: Small = BOOST


class SceneRoll(Model):
    action: Action
    dl: Dl = 0


class MissionScene(Model):
    name: Name
    notes: Prose = ""  # for the GM alone
    display: OptionalLine = ""
    district: Annotated[OptionalLine, Field(max_length=60)] = ""
    threat: Threat | None = None  # or else the district's
    objectives: Annotated[list[Objective], Field(max_length=_MOST_OF_EACH)] = []
    fights: Annotated[list[SavedFight], Field(max_length=_MOST_OF_EACH)] = []
    rolls: Annotated[list[SceneRoll], Field(max_length=_MOST_OF_EACH)] = []
    loot: Annotated[list[Name], Field(max_length=_MOST_OF_EACH)] = []

    @model_validator(mode="after")
    def _named_once(self) -> Self:
        for names in ([each.name for each in self.objectives], [each.name for each in self.fights]):
            if twice := next((name for name in names if names.count(name) > 1), None):
                raise ValueError(Say.has_twice(twice=twice))
        return self


class _Briefing(Model):
    name: Name
    notes: Prose = ""
    xp: Small = MISSION_XP
    supply_run: bool = False


class MissionFile(_Briefing):
    format: Literal[1] = 1
    scenes: Annotated[list[MissionScene], Field(min_length=1, max_length=_MOST_SCENES)]


class Mission(_Briefing):
    scenes: Annotated[dict[str, MissionScene], Field(max_length=_MOST_SCENES)] = {}  # by id, in order
    played: bool = False


class Done(Model):
    scene: str
    part: ScenePart
    name: str


class Progress(Model):
    mission: str
    scene: str
    done: list[Done] = []

    def count(self, scene: str, part: ScenePart) -> Counter[str]:
        return Counter(each.name for each in self.done if (each.scene, each.part) == (scene, part))
