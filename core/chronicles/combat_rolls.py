"""The Action rolls of a fight."""

from collections import Counter

from adrenatray.core.chronicles import fights, gear, horde, skills, turns, vitals
from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.moments import Attack, Dodge, Harm
from adrenatray.core.chronicles.rolls import ActionRoll, Ask, Pool, request
from adrenatray.core.chronicles.state import Chronicles, Decision
from adrenatray.core.chronicles.vitals import Scene
from adrenatray.core.model import plural
from adrenatray.core.table import Roll

_STYLES = {"": "attack", "swarm": "attack on all", "charge": "Charge", "improvised": "attack"}


def attack_request(state: Chronicles, who: str, style: str = "") -> Roll:
    title = f"{gear.weapon(state, who, style)[0]} {_STYLES[style]}"
    return request("attack", who, "fight" if gear.attack(state, who, style).melee else "shoot", title, about=style)


class CombatRoll(ActionRoll):
    def pool(self, state: Chronicles, who: str, ask: Ask) -> Pool:
        pool = super().pool(state, who, ask)
        if dl := horde.highest(state, "dl"):
            pool.parts.append(("enemy DL", -dl))
        return pool


class AttackRoll(CombatRoll):
    def pool(self, state: Chronicles, who: str, ask: Ask) -> Pool:
        pool, attack = super().pool(state, who, ask), gear.attack(state, who, ask.about)
        pool.parts.append((gear.weapon(state, who, ask.about)[0], attack.weapon_dice))
        pool.parts += [("Skills", attack.bonus_dice)] * bool(attack.bonus_dice)
        pool.threshold, pool.skills = attack.accuracy, attack.applied
        return pool

    def warnings(self, state: Chronicles, roll: Roll) -> list[str]:
        who, ask, fighter = roll.who or "", Ask(**roll.detail), state.fighter(roll.who)
        if not (state.fight and fighter):
            return []
        attack, notes = gear.attack(state, who, ask.about), []
        hits = self._hits(state, who, ask, 1)
        if hits.soaked_by and not hits.on:
            cure = "" if attack.melee or _free(state, who, attack) else " Aim first to pick other targets."
            notes.append(f"{hits.soaked_by} will soak up every hit of Damage {attack.damage}.{cure}")
        if not attack.min_range <= attack.at_range <= attack.max_range:
            notes.append(f"This weapon does not reach at Range {attack.at_range}.")
        if state.fight.round == 0 and fighter.turn.shots >= fights.opening_shots(state, who) and not attack.melee:
            notes.append("No Opening Shots left.")
        if not turns.payment(state, who, *_cost(attack)):
            notes.append("No Action left for an attack.")
        return notes

    def spared(self, state: Chronicles, who: str, ask: Ask, result: Result) -> bool:
        return result.heads <= result.successes + _reaped(state, who, ask, result)

    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        count = self._count(state, who, ask, result)
        stray = self._stray(state, who, ask, result)
        hits = self._hits(state, who, ask, count - stray)
        parts = ["Friendly Fire"] * stray
        for key, landed in hits.on.items():
            dead = horde.kills(state, key, landed)
            parts.append(f"{key} ×{dead} down" if dead else f"{key} wounded")
        if hits.soaked_by:
            parts.append(f"{hits.wasted} wasted on {hits.soaked_by}")
        return [plural(count, "hit") + (f": {', '.join(parts)}" if parts else "")] * bool(count)

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        state, fighter = play.state, play.state.fighter(who)
        attack, count = gear.attack(state, who, ask.about), self._count(state, who, ask, result)
        if not (state.fight and fighter):
            return
        if ask.about != "improvised":
            for move in ["pick up"] * fighter.dropped + ["reload"] * fighter.unloaded:
                play.log(f"First: {move.title()}")
                turns.spend(play, who, move, "either")
            fighter.dropped, fighter.unloaded = False, gear.weapon(state, who)[1].reload
        turns.spend(play, who, *_cost(attack))
        if stray := self._stray(state, who, ask, result):
            vitals.decide(play, Decision(kind="friendly fire", who=who))
        hits = self._hits(state, who, ask, count - stray)
        groups = horde.standing(state)
        toxic = sum(horde.kills(state, key, on) for key, on in hits.on.items() if groups[key].mutation == "toxic")
        horde.strike(state, hits.on)
        fighter.turn.noisy |= attack.noisy
        fighter.turn.hits, fighter.turn.shots = min(count, 99), min(fighter.turn.shots + 1, 99)
        vitals.gain(play, who, adrenaline=_reaped(state, who, ask, result) * (not ask.trivial) * result.mission)
        if toxic and attack.melee:
            vitals.hurt(play, who, Harm(toxic), "toxic blood")
        fights.check_victory(play)

    def trouble(self, play: Scene, who: str, ask: Ask) -> str:
        state, survivor, fighter = play.state, play.state.survivor(who), play.state.fighter(who)
        held, effects = gear.ready(state, survivor) * (ask.about != "improvised"), []
        if ask.action == "fight" and held and fighter:
            fighter.dropped = True
            effects.append(f"The {held[0].name} is dropped or stuck: an Action gets it back.")
        if any(each.kind == "friendly fire" and each.who == who for each in state.decisions.values()):
            effects.append("Friendly Fire: the first hit strikes another Survivor.")
        if held and "parts" in survivor.short_of:
            held[0].useless = True
            effects.append(f"Unreliable Gear: the {held[0].name} is useless until the next Shelter Phase.")
        return " ".join(effects)

    def _count(self, state: Chronicles, who: str, ask: Ask, result: Result) -> int:
        return result.successes + gear.attack(state, who, ask.about).extra_hits * bool(result.successes)

    def _stray(self, state: Chronicles, who: str, ask: Ask, result: Result) -> bool:
        fighter = state.fighter(who)
        if not (state.fight and state.fight.round and fighter) or fighter.turn.aimed or ask.action != "shoot":
            return False
        troubled = result.trouble and not self.spared(state, who, ask, result)
        safe = gear.weapon(state, who, ask.about)[1].sniper
        return bool(troubled and result.successes and not safe and fights.in_the_line_of_fire(state, who))

    def _hits(self, state: Chronicles, who: str, ask: Ask, count: int) -> horde.Hits:
        attack = gear.attack(state, who, ask.about)
        free = _free(state, who, attack)
        return horde.assign(state, count, attack.damage, melee=attack.melee, free=free, first=ask.targets)


class MolotovRoll(CombatRoll):
    def warnings(self, state: Chronicles, roll: Roll) -> list[str]:
        names = [state.survivor(who).name for who in fights.at_range_0(state)]
        return [f"It also burns {', '.join(names)}."] * bool(names)

    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        return [f"{result.successes} damage at Range 0, {result.successes * 2} to the undead"] * bool(result.successes)

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        survivor = play.state.survivor(who)
        if bottle := gear.molotov(survivor):
            survivor.gear.remove(bottle)
        turns.spend(play, who, "throw", "main")
        if result.successes:
            report_blast(play, horde.blast(play.state, result.successes, undead_factor=2))
            for other in fights.at_range_0(play.state):
                vitals.hurt(play, other, Harm(result.successes), "the Molotov")
        fights.check_victory(play)

    def trouble(self, play: Scene, who: str, ask: Ask) -> str:
        vitals.hurt(play, who, Harm(1), "their own throw")
        return "The thrower is burned: 1 HP."


class DodgeRoll(CombatRoll):
    """Evade, or Disengage. `about` names the Survivor that a Shove gets clear."""

    def pool(self, state: Chronicles, who: str, ask: Ask) -> Pool:
        pool, dodge = super().pool(state, who, ask), dodging(state, who, ask.action == "stunt")
        pool.parts += [("Skills", dodge.dice)] * bool(dodge.dice)
        pool.skills = dodge.applied
        pool.notes += [f"Needs {plural(dodge.needed, 'success', 'successes')}"] * dodge.disengage
        return pool

    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        if ask.action == "cool":
            return [f"Cancels {plural(result.successes, 'attack')}"]
        return ["Gets clear" if result.successes >= dodging(state, who, True).needed else "Does not get clear"]

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        dodge, fighter = dodging(play.state, who, ask.action == "stunt"), play.state.fighter(who)
        if dodge.disengage:
            turns.spend(play, who, "disengage", "main")
            if result.successes >= dodge.needed:
                get_clear(play, ask.about or who, dodge.rounds)
        elif fighter:
            turns.spend(play, who, "evade", "either")
            fighter.turn.evaded = min(fighter.turn.evaded + result.successes, 99)


class GrabRoll(CombatRoll):
    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        return ["Breaks free" if result.successes else "Dragged back"]

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        if not result.successes and (fighter := play.state.fighter(who)):
            fighter.away_until = -1


class NerveRoll(CombatRoll):
    """Against the living: who acts before them."""

    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        return ["Acts before the enemy" if result.successes else "Acts after the enemy"]

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        if fighter := play.state.fighter(who):
            fighter.late = not result.successes


def dodging(state: Chronicles, who: str, disengage: bool) -> Dodge:
    fighter = state.fighter(who)
    as_support = turns.payment(state, who, "disengage", "main") not in ("main", "free")
    hits, needed = fighter.turn.hits if fighter else 0, max(horde.highest(state, "speed"), 1)
    return skills.apply(
        state, who, Dodge(disengage, as_support, hits, max(horde.highest(state, "strength"), 1), needed)
    )


def get_clear(play: Scene, who: str, rounds: int) -> None:
    if play.state.fight and (fighter := play.state.fighter(who)):
        fighter.away_until = play.state.fight.round + rounds - 1
        if any("grabbing" in group.add_ons for group in horde.standing(play.state).values()):
            play.call(request("grab", who, "stunt", "Stunt to break a grab"))


def report_blast(play: Scene, dead: Counter[str]) -> None:
    play.log(", ".join(f"{key} ×{count} down" for key, count in dead.items()))


def _cost(attack: Attack) -> tuple[str, turns.Cost]:
    if attack.style == "improvised":
        return "improvised", "main"
    return ("charge", "support") if attack.style == "charge" else ("melee" if attack.melee else "ranged", "main")


def _free(state: Chronicles, who: str, attack: Attack) -> bool:
    fighter = state.fighter(who)
    return attack.free_target or bool(fighter and fighter.turn.aimed)


def _reaped(state: Chronicles, who: str, ask: Ask, result: Result) -> int:
    """Extra hits that the table's ruling counts as successes."""
    return gear.attack(state, who, ask.about).extra_hits * bool(result.successes) * state.rulings.reaper_is_success
