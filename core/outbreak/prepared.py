"""What an Outbreak Mission and its scenes hold."""

import math
from typing import Annotated, Self

from pydantic import Field, FiniteFloat, model_validator

from adrenatray.core.model import Count, Model, Name, OptionalLine, Small, within
from adrenatray.core.outbreak.library import MOST_AT_ONCE, Dice, Task
from adrenatray.core.state.prepared import MOST_OF_EACH, Mission, Scene, check_named_once


class Foes(Model):
    opponent: Name
    count: Annotated[int, Field(ge=0, le=MOST_AT_ONCE)] = 0
    each: Annotated[FiniteFloat, Field(ge=0, le=MOST_AT_ONCE)] = 0  # and this many more for each survivor present

    def against(self, survivors: int) -> int:
        """At least one, and no more than can be deployed at once."""
        return within(self.count + math.ceil(round(self.each * survivors, 6)), 1, MOST_AT_ONCE)


class SceneCheck(Model):
    skill: Name
    difficulty: Dice = 0


class SceneTask(Task):
    name: Name


class MissionScene(Scene):
    location: OptionalLine = ""
    checks: Annotated[list[SceneCheck], Field(max_length=MOST_OF_EACH)] = []
    hazards: Annotated[list[Name], Field(max_length=MOST_OF_EACH)] = []
    tasks: Annotated[list[SceneTask], Field(max_length=MOST_OF_EACH)] = []
    encounters: Annotated[list[Foes], Field(max_length=MOST_OF_EACH)] = []

    @model_validator(mode="after")
    def _named_once(self) -> Self:
        check_named_once([task.name for task in self.tasks])
        return self


class OutbreakMission(Mission[MissionScene]):
    risk: Small = 0  # for the GM, when it begins
    sp: Count = 0  # for the party, when it succeeds
