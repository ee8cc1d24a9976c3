"""The living whom the Survivors meet: named people, and groups."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from adrenatray.core.model import AnyCase, Model, Name, OptionalLine, Prose, Small

MOST_PEOPLE = 100
MOST_LIVING_GROUPS = 50
USUAL_LEVEL = "Tough"
BEST_RATING = 6
_Trait = Literal["size", "disposition", "morale", "leadership", "resources"]
TRAITS: tuple[_Trait, ...] = get_args(_Trait)
Trait = Annotated[_Trait, AnyCase]
Rating = Annotated[int, Field(ge=1, le=BEST_RATING)]


class Profile(Model):
    """A Non-player Survivor, as written down. Players may see the name and the description, and never the rest."""

    name: Name
    description: Prose = ""
    motivation: OptionalLine = ""
    gear: OptionalLine = ""
    special_rules: OptionalLine = ""
    level: Name = USUAL_LEVEL  # the enemy whose numbers they fight with
    extra_hp: Small = 0


class Person(Profile):
    secret: bool = True
    is_ally: bool = False  # they join every fight on the Survivors' side

    @property
    def profile(self) -> Profile:
        """What a Mission keeps of them, so that its file is whole."""
        return Profile(**self.model_dump(include=set(Profile.model_fields)))


class LivingGroup(Model):
    name: Name
    ratings: dict[Trait, Rating]
    notes: Prose = ""  # for the GM alone
    secret: bool = True
