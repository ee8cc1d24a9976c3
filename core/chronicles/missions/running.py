"""A prepared Mission at the table. Each of these is one tap."""

from collections import Counter

from adrenatray.core.chronicles.actions import items, tasks
from adrenatray.core.chronicles.combat import arrivals, horde, sides
from adrenatray.core.chronicles.combat import running as fights
from adrenatray.core.chronicles.missions.words import Say
from adrenatray.core.chronicles.shelter import missions
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.people import Profile
from adrenatray.core.chronicles.state.prepared import MissionScene
from adrenatray.core.chronicles.survivors import vitals
from adrenatray.core.chronicles.world import people
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Name, look_up, named
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import joined, term, verbatim
from adrenatray.core.tray import moving_on

commands = Commands()


@commands("gm", activity=Activity.PLAY)
def start_saved_fight(play: ChroniclesPlay, fight: Name, scene: str = "", drop: bool = False) -> None:
    """Scaled to those present. If a fight is going on, its enemies join that."""
    state = play.state
    scene = scene or state.under_way().scene
    saved = look_up(fight, {each.name: each for each in state.scene(scene).fights}, Say.saved_fight())
    if state.fight:
        moving_on.finish_thrown(play)
    else:
        moving_on.clear_the_tray(play, drop)
    groups = [foes.against(len(state.party)) for foes in saved.enemies]
    cast = [people.key_for(play, profile_in(state.scene(scene), name)) for name in saved.people]
    villains = [horde.group_of(state, person) for person in cast if person not in state.enemies]
    if state.fight is None:
        are_living = not saved.has_horde and all(horde.profile(state, group).living for group in (*groups, *villains))
        fights.start_fight(
            play, "living" if are_living else "counted", surprised=saved.surprised, dark=saved.dark, ambush=saved.ambush
        )
    state.under_way().mark_done(scene, "fights", saved.name)
    play.step(Say.starting(fight=saved.name))
    if saved.has_horde:
        play.call(arrivals.HordeRoll(threat=state.threat).roll(Say.horde()))
    if not (groups or villains):
        return
    for villain in villains:
        sides.turn_against(play, villain.person)
    arrivals.bring(play, *groups)
    coming = joined(group.counted for group in (*villains, *groups))
    play.log(coming)
    play.banner("alarm", verbatim(saved.name), coming, cue="wave")


@commands("gm", activity=Activity.PLAY)
def start_saved_task(play: ChroniclesPlay, task: Name, scene: str = "") -> None:
    state = play.state
    scene = scene or state.under_way().scene
    saved = look_up(task, {each.name: each for each in state.scene(scene).tasks}, Say.prolonged_action())
    if is_going_on(state, saved.name):
        raise NotAllowed(Say.is_going_on(name=saved.name))
    state.under_way().mark_done(scene, "tasks", saved.name)
    tasks.start_task(play, saved.name, saved.action, saved.target, saved.dl)


def is_going_on(state: Chronicles, task: str) -> bool:
    return any(each.title == task for each in state.tasks.values())


@commands("gm", activity=Activity.PLAY)
def bring_on(play: ChroniclesPlay, person: Name, side: sides.Side, scene: str = "", drop: bool = False) -> None:
    """One of the scene's people. On neither side they are only met, and players may read their description."""
    state = play.state
    profile = profile_in(state.scene(scene or state.under_way().scene), person)
    sides.settle_the_tray(play, side, drop)
    key = people.key_for(play, profile)
    if side != "neither":
        sides.set_side(play, key, side)
    elif state.people[key].secret:
        state.people[key].secret = False
        play.step(Say.meeting(name=profile.name))
        play.tell(Say.survivors_meet(name=profile.name))
    else:
        play.stand_down()


def profile_in(scene: MissionScene, name: str) -> Profile:
    return look_up(name, {each.name: each for each in scene.people}, Say.person())


@commands("gm", activity=Activity.PLAY)
def complete_objective(play: ChroniclesPlay, objective: Name, scene: str = "") -> None:
    state = play.state
    scene = scene or state.under_way().scene
    found = look_up(objective, {each.name: each for each in state.scene(scene).objectives}, Say.objective_noun())
    if state.under_way().count(scene, "objectives")[found.name]:
        raise NotAllowed(Say.is_done_already(name=found.name))
    moving_on.finish_thrown(play)
    state.under_way().mark_done(scene, "objectives", found.name)
    reward = Say.plus_xp_and_adrenaline_each(xp=found.xp, boost=found.boost)
    play.step(Say.the_objective(name=found.name), reward)
    play.tell(Say.objective_told(name=found.name))
    play.banner("cheer", verbatim(found.name), reward, cue="victory")
    for who, survivor in state.party.items():
        survivor.xp += found.xp
        vitals.gain(play, who, adrenaline=found.boost)


@commands("gm", activity=Activity.PLAY)
def hand_out(play: ChroniclesPlay, item: Name, to: str, scene: str = "") -> None:
    """`to` is a Survivor's id, or "stash"."""
    state = play.state
    scene = scene or state.under_way().scene
    item = named(item, state.scene(scene).loot, Say.loot_in_that_scene())
    if item not in loot_left(state, scene):
        raise NotAllowed(Say.has_been_handed_out(item=term(item)))
    state.under_way().mark_done(scene, "loot", item)
    play.step(Say.handing_out_the(item=term(item)))
    items.find(play, item, to)


def loot_left(state: Chronicles, scene: str) -> list[str]:
    return list((Counter(state.scene(scene).loot) - state.under_way().count(scene, "loot")).elements())


def set_out(play: ChroniclesPlay, drop: bool) -> None:
    if play.state.on_mission:
        moving_on.finish_thrown(play)
    else:
        missions.start_mission(play, drop=drop)


def arrive(play: ChroniclesPlay, scene: MissionScene) -> None:
    state = play.state
    threat = state.library.threats.get(scene.district) if scene.threat is None else scene.threat
    if threat is not None:
        state.threat = threat
        play.log(Say.threat_level(threat=threat))
