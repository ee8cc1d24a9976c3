"""A Survivor's attack, by weapon or by Molotov."""

from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.actions import turns
from adrenatray.core.chronicles.actions.rolls import Pool, Share
from adrenatray.core.chronicles.actions.turns import Cost, Payment
from adrenatray.core.chronicles.combat import arrivals, hits, positions
from adrenatray.core.chronicles.combat.dodges import CombatRoll
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, ask_for
from adrenatray.core.chronicles.state.decisions import Cause, Decision, FriendlyFire
from adrenatray.core.chronicles.state.fight import Act, Fighter
from adrenatray.core.chronicles.survivors import gear, vitals
from adrenatray.core.chronicles.survivors.moments import Attack, Harm, Style
from adrenatray.core.model import Small, plural, small
from adrenatray.core.state.table import Roll

_TITLES: dict[Style, str] = {"": "attack", "swarm": "attack on all", "charge": "Charge", "improvised": "attack"}
_FIRE_ON_THE_UNDEAD = 2


def attack_roll(state: Chronicles, who: str, style: Style = "") -> Roll:
    name, weapon = gear.wielded(state, who, style)
    purpose = AttackRoll(action="fight" if weapon.is_melee else "shoot", style=style)
    return purpose.roll_for(who, f"{name} {_TITLES[style]}")


class AttackRoll(CombatRoll):
    key = "attack"
    adjustable = (*CombatRoll.adjustable, "targets")

    style: Style = ""
    targets: dict[str, Small] = {}  # the player's own share of hits, by group

    def pool(self, state: Chronicles, who: str) -> Pool:
        attack = gear.attack(state, who, self.style)
        pool = super().pool(state, who)
        pool.shares.append(Share(gear.wielded(state, who, self.style).name, attack.weapon_dice))
        pool.add("Skills", attack.bonus_dice)
        pool.threshold = attack.accuracy
        pool.skills = attack.applied
        return pool

    def warnings(self, state: Chronicles, roll: Roll) -> list[str]:
        who = roll.roller
        fighter = state.fighter(who)
        if fighter is None:
            return []
        attack = gear.attack(state, who, self.style)
        notes = []
        if soaker := self._assign(state, who, 1).soaked_by:
            cure = "" if attack.melee or _picks_targets(fighter, attack) else " Aim first to pick other targets."
            notes.append(f"{soaker} will soak up every hit of Damage {attack.damage}.{cure}")
        if not attack.min_range <= attack.at_range <= attack.max_range:
            notes.append(f"This weapon does not reach at Range {attack.at_range}.")
        is_opening_shot = state.current_fight().is_opening and attack.ranged
        if is_opening_shot and fighter.turn.shots >= positions.opening_shots(state, who):
            notes.append("No Opening Shots left.")
        if turns.payment(state, who, *_price(attack)) is Payment.NONE_LEFT:
            notes.append("No Action left for an attack.")
        return notes

    def is_trouble(self, state: Chronicles, who: str, result: Result) -> bool:
        return result.trouble and result.heads > result.successes + self._extra_successes(state, who, result)

    def tell(self, state: Chronicles, who: str, result: Result) -> list[str]:
        if not result.successes:
            return []
        effects = ["Friendly Fire"] if self._strays(state, who, result) else []
        landed = self.landed(state, who, result)
        for key, count in landed.on.items():
            dead = hits.kills(state, key, count)
            effects.append(f"{key} ×{dead} down" if dead else f"{key} wounded")
        if landed.soaked_by:
            effects.append(f"{landed.wasted} wasted on {landed.soaked_by}")
        scored = plural(self._hits(state, who, result), "hit")
        return [f"{scored}: {', '.join(effects)}" if effects else scored]

    def gist(self, state: Chronicles, who: str, result: Result) -> str:
        if kills := self.kills(state, who, result):
            return plural(kills, "kill")
        wounds = self.landed(state, who, result).on.total()
        return plural(wounds, "wound") if wounds else "No kill"

    def kills(self, state: Chronicles, who: str, result: Result) -> int:
        return sum(hits.kills(state, key, count) for key, count in self.landed(state, who, result).on.items())

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        state = play.state
        fighter = state.fighter(who)
        if fighter is None:
            return
        attack = gear.attack(state, who, self.style)
        scored = self._hits(state, who, result)
        if self.style != "improvised":
            _make_ready(play, who, fighter)
        turns.spend(play, who, *_price(attack))
        if self._strays(state, who, result):
            ask_for(play, FriendlyFire(who=who, victims=positions.in_the_line_of_fire(state, who)))
        landed = self.landed(state, who, result).on
        toxic = [key for key in landed if state.enemies[key].mutation == "toxic"]
        toxic_kills = sum(hits.kills(state, key, landed[key]) for key in toxic)
        hits.strike(state, landed)
        if attack.noisy:
            fighter.turn.noisy = True
        fighter.turn.hits = small(scored)
        fighter.turn.shots = small(fighter.turn.shots + 1)
        if result.mission and not self.trivial:
            vitals.gain(play, who, adrenaline=self._extra_successes(state, who, result))
        if toxic_kills and attack.melee:
            vitals.hurt(play, who, Harm(toxic_kills), Cause.TOXIC_BLOOD)
        arrivals.check_victory(play)

    def suffer_trouble(self, play: ChroniclesPlay, who: str) -> list[str]:
        state = play.state
        survivor = state.survivor(who)
        fighter = state.fighter(who)
        held = [] if self.style == "improvised" else gear.ready(state, survivor)
        effects = []
        if self.action == "fight" and held and fighter:
            fighter.dropped = True
            effects.append(f"The {held[0].name} is dropped or stuck: an Action gets it back.")
        if any(isinstance(each, FriendlyFire) and each.who == who for each in _just_asked(play)):
            effects.append("Friendly Fire: the first hit strikes another Survivor.")
        if held and "parts" in survivor.short_of:
            held[0].useless = True
            effects.append(f"Unreliable Gear: the {held[0].name} is useless until the next Shelter Phase.")
        return effects

    def landed(self, state: Chronicles, who: str, result: Result) -> hits.Hits:
        scored = self._hits(state, who, result)
        return self._assign(state, who, scored - 1 if self._strays(state, who, result) else scored)

    def _hits(self, state: Chronicles, who: str, result: Result) -> int:
        if not result.successes:
            return 0
        return result.successes + gear.attack(state, who, self.style).extra_hits

    def _extra_successes(self, state: Chronicles, who: str, result: Result) -> int:
        """Extra hits that the table's ruling counts as successes."""
        if not state.rulings.reaper_is_success:
            return 0
        return self._hits(state, who, result) - result.successes

    def _strays(self, state: Chronicles, who: str, result: Result) -> bool:
        """Whether the first hit is Friendly Fire."""
        fighter = state.fighter(who)
        if fighter is None or self.action != "shoot" or state.current_fight().is_opening:
            return False
        if fighter.turn.aimed or gear.wielded(state, who, self.style).weapon.sniper:
            return False
        if not (result.successes and self.is_trouble(state, who, result)):
            return False
        return bool(positions.in_the_line_of_fire(state, who))

    def _assign(self, state: Chronicles, who: str, count: int) -> hits.Hits:
        attack = gear.attack(state, who, self.style)
        free = _picks_targets(state.fighter(who), attack)
        return hits.assign(state, count, attack.damage, melee=attack.melee, free=free, first=self.targets)


class MolotovRoll(CombatRoll):
    key = "molotov"

    def warnings(self, state: Chronicles, roll: Roll) -> list[str]:
        names = [state.survivor(who).name for who in positions.at_range_0(state)]
        return [f"It also burns {', '.join(names)}."] if names else []

    def tell(self, state: Chronicles, who: str, result: Result) -> list[str]:
        if not result.successes:
            return []
        return [f"{result.successes} damage at Range 0, {result.successes * _FIRE_ON_THE_UNDEAD} to the undead"]

    def gist(self, state: Chronicles, who: str, result: Result) -> str:
        return plural(self.kills(state, who, result), "kill")

    def kills(self, state: Chronicles, who: str, result: Result) -> int:
        return hits.blast_kills(state, result.successes, _FIRE_ON_THE_UNDEAD).total()

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        survivor = play.state.survivor(who)
        if bottle := gear.molotov(survivor):
            survivor.gear.remove(bottle)
        turns.spend(play, who, Act.OTHER, "main")
        if result.successes:
            hits.blast(play, result.successes, _FIRE_ON_THE_UNDEAD)
            for other in positions.at_range_0(play.state):
                vitals.hurt(play, other, Harm(result.successes), Cause.MOLOTOV)
        arrivals.check_victory(play)

    def suffer_trouble(self, play: ChroniclesPlay, who: str) -> list[str]:
        vitals.hurt(play, who, Harm(1), Cause.OWN_THROW)
        return ["The thrower is burned: 1 HP."]


def _just_asked(play: ChroniclesPlay) -> list[Decision]:
    return [decision for key, decision in play.state.decisions.items() if play.has_just_made(key)]


def _make_ready(play: ChroniclesPlay, who: str, fighter: Fighter) -> None:
    """A weapon that was dropped or emptied takes an Action first."""
    if fighter.dropped:
        play.log("First: Pick Up")
        turns.spend(play, who, Act.PICK_UP, "either")
    if fighter.unloaded:
        play.log("First: Reload")
        turns.spend(play, who, Act.RELOAD, "either")
    fighter.dropped = False
    fighter.unloaded = gear.wielded(play.state, who).weapon.reload


def _price(attack: Attack) -> tuple[Act, Cost]:
    if attack.style == "improvised":
        return Act.IMPROVISED, "main"
    if attack.style == "charge":
        return Act.CHARGE, "support"
    return Act.MELEE if attack.melee else Act.RANGED, "main"


def _picks_targets(fighter: Fighter | None, attack: Attack) -> bool:
    return attack.free_target or (fighter is not None and fighter.turn.aimed)
