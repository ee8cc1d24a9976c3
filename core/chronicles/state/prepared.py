"""What a prepared Mission of Chronicles holds."""

import math
from typing import Annotated, Self

from pydantic import Field, FiniteFloat, model_validator

from adrenatray.core.chronicles.library import Action, Dl, Threat
from adrenatray.core.chronicles.state.fight import AddOn, Ambush, Group, Mutation
from adrenatray.core.chronicles.state.people import Profile
from adrenatray.core.chronicles.state.words import Say
from adrenatray.core.model import AnyCase, Model, Name, OptionalLine, Small
from adrenatray.core.state import prepared
from adrenatray.core.state.prepared import MOST_OF_EACH, Scene, check_named_once

BOOST = 5
OBJECTIVE_XP = 5
MISSION_XP = 4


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
    enemies: Annotated[list[Foes], Field(max_length=MOST_OF_EACH)] = []
    people: Annotated[list[Name], Field(max_length=MOST_OF_EACH)] = []  # of the scene's, who are enemies in it
    horde: bool = False  # one comes with those enemies
    surprised: bool = False
    dark: bool = False
    ambush: Ambush = 0

    @property
    def has_horde(self) -> bool:
        """By the Threat Level."""
        return self.horde or not (self.enemies or self.people)


class Objective(Model):
    name: Name
    xp: Small = OBJECTIVE_XP
    boost: Small = BOOST


class SceneRoll(Model):
    action: Action
    dl: Dl = 0
    alone: bool = False  # for one Survivor, and not for everyone


class SceneTask(Model):
    """A Prolonged Action."""

    name: Name
    action: Action
    target: Annotated[int, Field(ge=1, le=99)] = 3
    dl: Dl = 0


class MissionScene(Scene):
    district: Annotated[OptionalLine, Field(max_length=60)] = ""
    threat: Threat | None = None  # or else the district's
    objectives: Annotated[list[Objective], Field(max_length=MOST_OF_EACH)] = []
    fights: Annotated[list[SavedFight], Field(max_length=MOST_OF_EACH)] = []
    rolls: Annotated[list[SceneRoll], Field(max_length=MOST_OF_EACH)] = []
    tasks: Annotated[list[SceneTask], Field(max_length=MOST_OF_EACH)] = []
    people: Annotated[list[Profile], Field(max_length=MOST_OF_EACH)] = []
    loot: Annotated[list[Name], Field(max_length=MOST_OF_EACH)] = []

    @model_validator(mode="after")
    def _named_once(self) -> Self:
        check_named_once([each.name for each in self.objectives])
        check_named_once([each.name for each in self.fights])
        check_named_once([each.name for each in self.tasks])
        check_named_once([each.name for each in self.people])
        return self


class Mission(prepared.Mission[MissionScene]):
    xp: Small = MISSION_XP
    supply_run: bool = False
