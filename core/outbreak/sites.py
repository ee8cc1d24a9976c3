"""What is stored of the places that the party has been to, and of the work in hand."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from adrenatray.core.model import Count, Model, Small
from adrenatray.core.outbreak.library import Facilities
from adrenatray.core.state.belongings import Belonging, give_ids

HAULED = 0  # the level of what was brought from elsewhere, which needs no search
MOST_SITES = 60


class Stock(Belonging):
    """An entry of the Resource Catalog, or one that is still to be found."""

    level: Small
    capacity: Small
    dp: Small = 0
    is_exhausted: bool = False
    was_bought_from: bool = False


class Site(Model):
    """One Location as the party left it. It keeps its own numbers, so the library's entry can change or go."""

    kind: str  # that entry's name
    size: Small = 1
    labor: Count = 0
    sp: int = 0
    facilities: Facilities = "poor"
    hazards: list[str] = []  # that have yet to be sprung
    stock: Annotated[list[Stock], Field(max_length=100)] = []
    unlocked: list[Small] = []
    searched_until: int | None = None  # the Time at which the last search ended,
    searchers: list[str] = []  # and who has had their check for it
    is_a_stronghold: bool = False
    counters: dict[str, Count] = {}  # a stronghold's ratings, which the book names and never defines

    @model_validator(mode="after")
    def _with_ids(self) -> Self:
        give_ids(self.stock)
        return self

    @property
    def catalog(self) -> list[Stock]:
        return [each for each in self.stock if each.level in (HAULED, *self.unlocked)]

    @property
    def locked(self) -> list[int]:
        return sorted({each.level for each in self.stock} - {HAULED, *self.unlocked})


class Work(Model):
    """What the Labor is for."""

    name: str
    site: str = ""
    scene: str = ""  # of a prepared Mission, if it comes from one
    sp: Count = 0
    skills: list[str] = []  # with none, any but an attack
    founds_a_stronghold: bool = False


class Lingering(Model):
    """A Hazard that makes checks harder until the party leaves."""

    name: str
    difficulty: Small
    skills: list[str] = []
    least_speed: Small = 0  # of the weapons that it hampers


class Toll(Model):
    """A Hazard that the party may work its way round, or else the GM is repaid."""

    name: str
    time: Small
    labor: Count
    refund: Count
