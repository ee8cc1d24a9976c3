"""Saves against Injuries, infection, stress and fatigue, and as a reaction."""

from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Name, Small, named, small
from adrenatray.core.outbreak import arithmetic
from adrenatray.core.outbreak.checks import Save
from adrenatray.core.outbreak.library import STANDARD_OPPONENT
from adrenatray.core.outbreak.state import Character, Injury, InjuryKind, Outbreak, OutbreakPlay
from adrenatray.core.state.table import Roll

commands = Commands()
_SKILLS: dict[InjuryKind, list[str]] = {
    "bone": ["Dodge", "Toughness", "Martial Arts"],
    "flesh wound": ["Dodge", "Toughness", "Martial Arts"],
    "open wound": ["Dodge", "Martial Arts"],
    "burn": ["Toughness"],
    "frostbite": ["Toughness", "Survival"],
    "infection": ["Endurance", "Toughness", "Advanced Medicine"],
    "poisoned": ["Endurance", "Survival", "Toughness", "Science"],
}


def best_skill(state: Outbreak, victim: Character, against: InjuryKind) -> str:
    return max(_SKILLS[against], key=lambda skill: arithmetic.target(state, victim, skill))


@commands("own")
def save(play: OutbreakPlay, who: str, skill: Name, against: str = "") -> None:
    skill = named(skill, play.state.library.skills, "skill")
    play.step(f"{play.state.check_alive(who).name}'s save")
    play.call(Reaction(against=against).asked_of(play.state, who, skill, f"{skill} save"))


class Reaction(Save):
    """Each DoS cancels one of those that the character it is against has yet to spend."""

    key = "save"

    against: str = ""

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        if degrees > 0 and (theirs := play.state.plans.get(self.against)):
            theirs.cancel(degrees)


@commands("gm")
def threaten(play: OutbreakPlay, kind: InjuryKind) -> None:
    """The victim saves with their best skill for it."""
    state = play.state
    if not state.wounds:
        raise NotAllowed("No Injury is due")
    wound = state.wounds.pop(0)
    skill = best_skill(state, state.character(wound.who), kind)
    play.step("picking the Injury")
    play.call(InjurySave(injury=kind, hp=wound.hp).asked_of(state, wound.who, skill, f"{skill} against {kind}"))


class InjurySave(Save):
    key = "injury save"

    injury: InjuryKind
    hp: Small  # lost with it

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        if degrees < 0:
            character = play.state.character(roll.who)
            character.injure(Injury(kind=self.injury, hp=self.hp))
            play.log(f"{character.name} suffers: {self.injury}")


class BiteSave(Save):
    key = "bite save"

    strain: str  # the opponent whose virus it is
    viral: Small
    needs: int  # DoS

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        state = play.state
        if degrees >= max(self.needs, 1):
            return
        character = state.character(roll.who)
        character.injure(Injury(kind="infection", hp=0))
        character.viral = small(character.viral + self.viral)
        character.strain = self.strain
        character.symptoms = list(dict.fromkeys(character.symptoms + state.library.opponents[self.strain].symptoms))
        play.log(f"{character.name} is infected: Viral {character.viral}")
        turn_if_overcome(play, character)


@commands("gm")
def stress(play: OutbreakPlay, who: str, may_save: bool = True) -> None:
    character = play.state.check_alive(who)
    play.step(f"the stress on {character.name}")
    if may_save:
        play.call(MoraleSave().asked_of(play.state, who, "Composure", "Composure"))
    else:
        _lose_morale(play, character)


class MoraleSave(Save):
    key = "morale save"

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        if degrees < 0:
            _lose_morale(play, play.state.character(roll.who))


class FatigueSave(Save):
    key = "fatigue save"

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        if degrees < 0:
            play.log(f"{play.state.character(roll.who).name} must stop until a point of Fatigue is removed")


def turn_if_overcome(play: OutbreakPlay, character: Character) -> None:
    if character.opponent or not arithmetic.turns(character, play.state.rulings):
        return
    opponents = play.state.library.opponents
    character.opponent = character.strain if character.strain in opponents else STANDARD_OPPONENT
    character.hp = character.max_hp = opponents[character.opponent].hp
    character.damage = 0
    play.log(f"{character.name} turns")
    play.banner("alarm", f"{character.name} turns", "They are an opponent now.", cue="fall")
    play.tell(f"{character.name} turns.")


def _lose_morale(play: OutbreakPlay, character: Character) -> None:
    if character.morale:
        character.morale -= 1
        play.log(f"{character.name} loses 1 Morale: choose panic, paranoia, pinned or disunity")
        return
    character.insanity = small(character.insanity + 1)
    if character.insanity > character.bonus("W"):
        play.log(f"{character.name} gains 1 Insanity, and loses control")
    else:
        play.log(f"{character.name} gains 1 Insanity")
