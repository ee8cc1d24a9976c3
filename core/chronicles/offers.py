"""What the players may do next: the rolls they can claim, and the decisions that wait for them."""

from collections.abc import Iterator

from adrenatray.core.bands import BANDS
from adrenatray.core.chronicles import combat_rolls, fights, gear, hazards, sheets, shelter, turns, vitals
from adrenatray.core.chronicles.library import ACTIONS, ATTRIBUTES
from adrenatray.core.chronicles.rolls import request
from adrenatray.core.chronicles.skills import SKILLS
from adrenatray.core.chronicles.state import Chronicles, Decision
from adrenatray.core.game import Option, Prompt
from adrenatray.core.table import Roll


def claims(state: Chronicles, who: str) -> tuple[list[Roll], bool]:
    survivor = state.survivor(who)
    if not survivor.standing:
        return [], False
    likely = list(_in_a_fight(state, who)) if state.fighter(who) else []
    likely += [request("task", who, task.action, task.title, about=key) for key, task in state.tasks.items()]
    if state.phase == "shelter" and "pastime" not in survivor.used:
        likely += [request("pastime", who, action, name, about=name) for name, (action, _) in shelter.PASTIMES.items()]
    plain = [
        request("action", who, action) for action in sorted(ACTIONS, key=lambda each: each not in survivor.favored)
    ]
    obvious = bool(state.fighter(who)) or len(likely) == 1
    return [*likely, *plain, *_recoveries(state, who)], obvious


def prompts(state: Chronicles) -> list[Prompt]:
    found = [_decision(state, key, decision) for key, decision in state.decisions.items()]
    for who, survivor in state.party.items():
        for band in BANDS[: BANDS.index(state.band(survivor)) + 1]:
            held = survivor.skills.get(band, [])
            if len(held) > 1 and survivor.picked.get(band) not in held:
                args = {"who": who, "band": band}
                options = [Option(name, "pick_skill", args | {"skill": name}, SKILLS[name].effect) for name in held]
                found.append(Prompt(f"{band.title()} Skill", options, who))
        if (names := sheets.lendable(state, survivor)) and survivor.shared not in names:
            options = [Option(name, "share_skill", {"who": who, "skill": name}) for name in names]
            found.append(Prompt("Lend a Skill", options, who))
        if any(injury.attribute is None for injury in survivor.injuries):
            options = [Option(name.title(), "place_injury", {"who": who, "attribute": name}) for name in ATTRIBUTES]
            found.append(Prompt("Major Injury: −1 to", options, who))
    return found


def _in_a_fight(state: Chronicles, who: str) -> Iterator[Roll]:
    evade = request("dodge", who, "cool", "Evade")
    under_attack = fights.current(state).phase in ("early", "enemies")
    if under_attack:
        yield evade
    yield combat_rolls.attack_request(state, who)
    offers, melee = turns.allowance(state, who).offers, gear.attack(state, who).melee
    styles = {
        "swarm": f"{'melee' if melee else 'ranged'} swarm",
        "charge": "charge" * melee,
        "improvised": "improvised",
    }
    yield from (combat_rolls.attack_request(state, who, style) for style, offer in styles.items() if offer in offers)
    if gear.molotov(state.survivor(who)):
        yield request("molotov", who, "stunt", "Molotov")
    if not under_attack:
        yield evade
    yield request("dodge", who, "stunt", "Disengage")
    if combat_rolls.dodging(state, who, True).for_others:
        for other in fights.at_range_0(state):
            if other != who:
                yield request("dodge", who, "stunt", f"Shove for {state.survivor(other).name}", about=other)


def _recoveries(state: Chronicles, who: str) -> Iterator[Roll]:
    for other, patient in state.party.items():
        if "healed" not in patient.used and patient.hp < vitals.limits(state, other).max_hp:
            title = "First Aid for" if state.fighter(who) else "Heal"
            yield request("heal", who, "heal", f"{title} {patient.name}", about=other)
    if not state.heartened and state.phase == "mission":
        yield request("hearten", who, "hearten", "Hearten the group")
    if any(item.hp < item.max_hp for item in state.survivor(who).gear):
        yield request("repair", who, "tinker", "Repair protection")


def _decision(state: Chronicles, key: str, decision: Decision) -> Prompt:
    args = {"decision": key}
    name = state.survivors[decision.who].name if decision.who in state.survivors else ""

    def each(command: str, field: str, among: list[str]) -> list[Option]:
        return [Option(state.survivor(who).name, command, args | {field: who}) for who in among]

    match decision.kind:
        case "friendly fire":
            title, options = (
                f"{name}'s Friendly Fire hits",
                each("friendly_fire", "victim", fights.in_the_line_of_fire(state, decision.who)),
            )
        case "event":
            title = f"{decision.what.title()} event (failure: {hazards.EVENTS[decision.what]}). Who rolls?"
            options = each("face_event", "who", [who for who, survivor in state.party.items() if survivor.standing])
        case "shortage":
            title = f"{decision.amount} go short of {decision.what}"
            options = each(
                "go_short", "who", [who for who, one in state.party.items() if decision.what not in one.short_of]
            )
        case "find":
            hows = ["take"] * (decision.what != "Broken") + ["reroll"] * decision.amount + ["leave"]
            labels = {"take": "Take it", "reroll": "Reroll (Destiny)", "leave": "Leave it"}
            options = [Option(labels[how], "settle_find", args | {"who": decision.who, "how": how}) for how in hows]
            return Prompt(f"Found: {decision.what}", options, decision.who)
        case "lose item":
            items = enumerate(state.survivor(decision.who).gear)
            lost = args | {"who": decision.who, "to": "gone"}
            title, options = (
                f"{name} loses",
                [Option(item.name, "move_item", lost | {"index": at}) for at, item in items],
            )
        case "cancel damage":
            survivor = state.survivor(decision.who)
            room = min(state.max_stress(survivor) - survivor.stress, decision.amount)
            options = [
                Option(
                    f"+{n} Stress",
                    "take_damage",
                    args | {"who": decision.who, "as_stress": n},
                    f"−{decision.amount - n} HP",
                )
                for n in range(room + 1)
            ]
            return Prompt(f"{decision.amount} damage", options, decision.who)
    return Prompt(title, [*options, Option("Skip", "skip_decision", args)])
