"""The weapon card that both Zombicide games use, and the form that edits one."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.contract.parts import ChoiceEntry, NumberEntry, Part, TickEntry
from adrenatray.core.model import AnyCase, Model, Small
from adrenatray.core.text.message import Phrase, Phrases, term

_TRAITS = ("noisy", "dual", "reload")


class Say(Phrases, subject="weapon"):
    dice = Phrase("Dice")
    accuracy = Phrase("Accuracy")
    damage = Phrase("Damage")
    range_from = Phrase("Range from")
    to = Phrase("to")
    opens_doors = Phrase("Opens doors")
    no = Phrase("no")
    silently = Phrase("silently")
    noisily = Phrase("noisily")


class WeaponCard(Model):
    dice: Annotated[int, Field(ge=0, le=12)]
    accuracy: Annotated[int, Field(ge=2, le=6)]
    damage: Annotated[int, Field(ge=1, le=9)]
    min_range: Small = 0
    max_range: Small = 0  # 0 is melee
    noisy: bool = False
    dual: bool = False
    reload: bool = False
    doors: Annotated[Literal["", "silent", "noisy"], AnyCase] = ""

    @property
    def is_melee(self) -> bool:
        return self.max_range == 0

    @property
    def is_ranged(self) -> bool:
        return self.max_range > 0


def tick(weapon: WeaponCard, trait: str) -> TickEntry:
    return TickEntry(f"entry.{trait}", term(trait.title()), getattr(weapon, trait))


def entries(weapon: WeaponCard, own_ticks: Iterable[TickEntry]) -> list[Part]:
    """`own_ticks` are for what only one game's weapons have."""
    doors = {"": Say.no(), "silent": Say.silently(), "noisy": Say.noisily()}
    return [
        NumberEntry("entry.dice", Say.dice(), weapon.dice),
        NumberEntry("entry.accuracy", Say.accuracy(), weapon.accuracy),
        NumberEntry("entry.damage", Say.damage(), weapon.damage),
        NumberEntry("entry.min_range", Say.range_from(), weapon.min_range),
        NumberEntry("entry.max_range", Say.to(), weapon.max_range),
        *(tick(weapon, trait) for trait in _TRAITS),
        *own_ticks,
        ChoiceEntry("entry.doors", Say.opens_doors(), doors, weapon.doors),
    ]
