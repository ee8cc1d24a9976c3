"""Zombies at the Shelter's doors."""

from adrenatray.core.chronicles.combat import horde
from adrenatray.core.chronicles.combat.running import is_of_the_fight, leave_the_fight
from adrenatray.core.chronicles.lookups import Lookup, any_head
from adrenatray.core.chronicles.shelter.assets import Asset
from adrenatray.core.chronicles.shelter.building import current_shelter
from adrenatray.core.chronicles.shelter.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, OpeningKind, Shelter
from adrenatray.core.contract.commands import Commands
from adrenatray.core.dice import ANY
from adrenatray.core.errors import NotAllowed
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import term
from adrenatray.core.tray import moving_on

commands = Commands()
_ADMITS: dict[OpeningKind, int] = {"door": 15, "window": 5}  # Strength a round, once broken


@commands("gm", activity=Activity.PLAY)
def assault_round(play: ChroniclesPlay, drop: bool = False) -> None:
    """The fight's enemies batter the Shelter. The first call starts the assault, with every enemy outside."""
    shelter = current_shelter(play.state)
    moving_on.clear_the_tray(play, drop)
    strength = horde.attacks(play.state)
    if not strength:
        raise NotAllowed(Say.start_fight_first())
    play.step(Say.the_assaults_round())
    if not shelter.assault:
        shelter.assault = True
        shelter.inside = 0
        if Asset.ALARM in shelter.assets:
            play.log(Say.alarm_gives_survivors_free_round())
            return
    share, left_over = divmod(max(strength - shelter.inside, 0), len(shelter.openings))
    for index in range(len(shelter.openings)):
        _batter(play, shelter, index, share + 1 if index < left_over else share)


@commands("gm", activity=Activity.PLAY)
def end_assault(play: ChroniclesPlay, drop: bool = False) -> None:
    shelter = current_shelter(play.state)
    moving_on.clear_the_tray(play, drop, matters=is_of_the_fight)
    play.step(Say.end_of_assault(), Say.assault_is_over())
    for asset in shelter.assets:
        play.call(WreckageRoll(dice=2 if shelter.inside else 1, asset=asset).roll(Say.damage_to_the(asset=term(asset))))
    shelter.assault = False
    shelter.inside = 0
    leave_the_fight(play)


class WreckageRoll(Lookup):
    key = "wreckage"

    dice: int
    asset: str

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return {ANY: self.dice}

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        return Outcome(headline=Say.destroyed() if any_head(roll) else Say.intact())

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        shelter = play.state.shelter
        if shelter and self.asset in shelter.assets and any_head(roll):
            shelter.assets.remove(self.asset)
            if not shelter.assets:
                play.log(Say.every_asset_is_destroyed())
                play.banner("alarm", Say.shelter_is_lost(), Say.every_asset_is_destroyed())


def _batter(play: ChroniclesPlay, shelter: Shelter, index: int, strength: int) -> None:
    opening = shelter.openings[index]
    number = index + 1
    if opening.hp:
        opening.hp = max(opening.hp - strength, 0)
        if opening.hp:
            play.log(
                Say.takes_hp_left(kind=term(opening.kind.title()), number=number, strength=strength, hp=opening.hp)
            )
        else:
            play.log(Say.takes_broken_0_hp_left(kind=term(opening.kind.title()), number=number, strength=strength))
    elif strength:
        admitted = min(strength, _ADMITS[opening.kind])
        shelter.inside += admitted
        play.log(Say.strength_gets_in_by(admitted=admitted, kind=term(opening.kind), number=number))
