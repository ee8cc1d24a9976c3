"""Writing down the campaign's Non-player Survivors."""

from adrenatray.core import pictures
from adrenatray.core.chronicles.combat import sides
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.people import MOST_PEOPLE, USUAL_LEVEL, Person, Profile
from adrenatray.core.chronicles.world.words import Say
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import AskFirst, BadInput, NotAllowed
from adrenatray.core.model import Name, OptionalLine, Prose, Small, check_unique, named, spelled
from adrenatray.core.state.deeds import Activity
from adrenatray.core.tray import moving_on

commands = Commands()


@commands("gm", activity=Activity.PREPARING)
def write_person(
    play: ChroniclesPlay,
    name: Name,
    level: Name = USUAL_LEVEL,
    description: Prose = "",
    motivation: OptionalLine = "",
    gear: OptionalLine = "",
    special_rules: OptionalLine = "",
    extra_hp: Small = 0,
    secret: bool = True,
    person: Name | None = None,
    take_note: bool = False,
) -> None:
    """With `person`, in place of that one. With `take_note`, a note on a person of that name becomes their record."""
    written = Person(
        name=name,
        level=level,
        description=description,
        motivation=motivation,
        gear=gear,
        special_rules=special_rules,
        extra_hp=extra_hp,
        secret=secret,
    )
    if person is None:
        _take_over_note(play, written, take_note)
        add_person(play, written)
    else:
        _rewrite(play, play.state.person_key(person), written)
    play.secret = written.secret
    play.step(Say.the_record_of(name=name))


@commands("gm", activity=Activity.PLAY)
def meet_person(
    play: ChroniclesPlay,
    name: Name,
    level: Name = USUAL_LEVEL,
    side: sides.Side = "neither",
    take_note: bool = False,
    drop: bool = False,
) -> None:
    """Someone whom the GM makes up in the middle of play."""
    sides.settle_the_tray(play, side, drop)
    write_person(play, name, level, secret=side == "neither", take_note=take_note)
    if side != "neither":
        play.secret = False
        sides.set_side(play, name, side)


def add_person(play: ChroniclesPlay, person: Person) -> None:
    state = play.state
    if len(state.people) >= MOST_PEOPLE:
        raise NotAllowed(Say.too_many_people(most=MOST_PEOPLE))
    _check(state, person, list(state.people_keys))
    state.people[play.new_id("nps")] = person


def picture_of(name: str) -> str:
    """The subject of a person's picture. It goes by name, so that one in a Mission's file can have it too."""
    return pictures.subject("person", name)


def key_for(play: ChroniclesPlay, profile: Profile) -> str:
    """Of someone in a Mission, who joins the campaign's people unless they are among them."""
    known = play.state.people_keys
    if spelled(profile.name, known) not in known:
        add_person(play, Person(**profile.model_dump()))
    return play.state.person_key(profile.name)


@commands("gm", activity=Activity.PREPARING)
def share_person(play: ChroniclesPlay, person: Name, shared: bool = True) -> None:
    found = play.state.people[play.state.person_key(person)]
    if found.secret == shared:
        found.secret = not shared
        play.step(Say.sharing(name=found.name) if shared else Say.hiding(name=found.name))


@commands("gm", activity=Activity.PREPARING)
def remove_person(play: ChroniclesPlay, person: Name) -> None:
    state = play.state
    key = state.person_key(person)
    if state.fight and state.fight.find_person(key):
        moving_on.finish_thrown(play)
    sides.withdraw(state, key)
    removed = state.people.pop(key)
    pictures.forget(state, picture_of(removed.name))
    play.secret = removed.secret
    play.step(Say.removing(name=removed.name))


def _rewrite(play: ChroniclesPlay, key: str, written: Person) -> None:
    state = play.state
    if state.fight and state.fight.find_person(key):
        moving_on.finish_thrown(play)
    _check(state, written, [name for name, other in state.people_keys.items() if other != key])
    written.is_ally = state.people[key].is_ally
    _follow_in_missions(state, state.people[key].name, written)
    _move_picture(state, picture_of(state.people[key].name), written.name)
    state.people[key] = written
    if group := state.fight and state.fight.find_person(key):
        group.called = written.name
        group.enemy = written.level
        group.extra_hp = written.extra_hp


def _move_picture(state: Chronicles, subject: str, name: str) -> None:
    if picture := state.album.pictures.get(subject):
        pictures.forget(state, subject)
        pictures.attach(state, picture_of(name), picture)


def _follow_in_missions(state: Chronicles, name: str, written: Person) -> None:
    for mission in state.missions.values():
        for scene in mission.scenes.values():
            if any(each.name == name for each in scene.people):
                scene.people = [written.profile if each.name == name else each for each in scene.people]
                for fight in scene.fights:
                    fight.people = [written.name if each == name else each for each in fight.people]


def _check(state: Chronicles, person: Person, others: list[str]) -> None:
    """A saved fight names people as it names enemies, so no two of either may share a name."""
    enemies = state.library.enemies
    person.level = named(person.level, enemies, Say.enemy_level())
    check_unique(person.name, [person.name, *others, *(survivor.name for survivor in state.survivors.values())])
    if (taken := spelled(person.name, enemies)) in enemies:
        raise BadInput(Say.is_a_kind_of_enemy(name=taken))


def _take_over_note(play: ChroniclesPlay, person: Person, is_agreed: bool) -> None:
    notes = play.table.notes
    kinds = notes.peek("kind")
    keys = {title: key for key, title in notes.peek("title").items() if kinds[key] == "person"}
    title = spelled(person.name, keys)
    if title not in keys:
        return
    if not is_agreed:
        raise AskFirst(Say.has_a_note(name=title), Say.take_the_note_over(), "take_note")
    note = notes.pop(keys[title])
    _move_picture(play.state, pictures.subject("note", keys[title]), person.name)
    person.secret = note.secret or (person.secret and bool(person.description))
    person.description = "\n".join([note.text, person.description])
