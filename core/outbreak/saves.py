"""Saves against Injuries, infection and fatigue, and as a reaction."""

from dataclasses import replace

from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Name, Small, named, small
from adrenatray.core.outbreak import arithmetic, party
from adrenatray.core.outbreak.character import Character, Injury, InjuryKind
from adrenatray.core.outbreak.checks import Save
from adrenatray.core.outbreak.library import STANDARD_OPPONENT
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay, Wound
from adrenatray.core.outbreak.traits import Occasion
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import term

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


@commands("own", activity=Activity.PLAY)
def save(play: OutbreakPlay, who: str, skill: Name, against: str = "") -> None:
    skill = named(skill, play.state.library.skills, Say.skill())
    play.step(Say.save_of(name=play.state.check_alive(who).name))
    play.call(Reaction(against=against).asked_of(play.state, who, skill, Say.save(skill=term(skill))))


class Reaction(Save):
    """Each DoS cancels one of those that the character it is against has yet to spend."""

    key = "save"

    against: str = ""

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        if degrees > 0 and (theirs := play.state.plans.get(self.against)):
            theirs.cancel(degrees)


@commands("gm", activity=Activity.PLAY)
def threaten(play: OutbreakPlay, kind: InjuryKind) -> None:
    if not play.state.wounds:
        raise NotAllowed(Say.no_injury_is_due())
    play.step(Say.picking_the_injury())
    save_against(play, play.state.wounds.pop(0), kind)


def save_against(play: OutbreakPlay, wound: Wound, kind: InjuryKind) -> None:
    """With the victim's best skill for it."""
    state = play.state
    skill = best_skill(state, state.character(wound.who), kind)
    play.call(
        InjurySave(injury=kind, hp=wound.hp).asked_of(
            state, wound.who, skill, Say.skill_against_kind(skill=term(skill), kind=term(kind))
        )
    )


class InjurySave(Save):
    key = "injury save"

    injury: InjuryKind
    hp: Small  # lost with it

    def circumstances(self, occasion: Occasion) -> Occasion:
        return replace(occasion, is_an_injury_save=True)

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        if degrees < 0:
            character = play.state.character(roll.who)
            character.injure(Injury(kind=self.injury, hp=self.hp))
            play.log(Say.suffers(name=character.name, injury=term(self.injury)))
            party.mourn(play, character, "injury")


class BiteSave(Save):
    key = "bite save"

    strain: str  # the opponent whose virus it is
    viral: Small
    needs: int  # DoS

    def circumstances(self, occasion: Occasion) -> Occasion:
        return replace(occasion, is_an_injury_save=True)

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        state = play.state
        if degrees >= max(self.needs, 1):
            return
        character = state.character(roll.who)
        character.injure(Injury(kind="infection", hp=0))
        character.viral = small(character.viral + self.viral)
        character.strain = self.strain
        character.symptoms = list(dict.fromkeys(character.symptoms + state.library.opponents[self.strain].symptoms))
        play.log(Say.is_infected_viral(name=character.name, viral=character.viral))
        if character.hp:
            party.mourn(play, character, "injury")
        turn_if_overcome(play, character)


class FatigueSave(Save):
    key = "fatigue save"

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        if degrees < 0:
            play.log(Say.must_stop_until_point_of_fatigue(name=play.state.character(roll.who).name))


def turn_if_overcome(play: OutbreakPlay, character: Character) -> None:
    if character.opponent or not arithmetic.turns(character, play.state.rulings):
        return
    opponents = play.state.library.opponents
    character.opponent = character.strain if character.strain in opponents else STANDARD_OPPONENT
    if character.hp:  # or else they were mourned as they died
        party.mourn(play, character, "death")
    character.hp = character.max_hp = opponents[character.opponent].hp
    character.damage = 0
    character.has_turned = True
    play.log(Say.turns(name=character.name))
    play.banner("alarm", Say.turns(name=character.name), Say.they_are_opponent_now(), cue="fall")
    play.tell(Say.turns_told(name=character.name))
