"""The table as the GM, the display and a phone see it. What a viewer may not see never enters their view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from adrenatray.core import dial, pictures
from adrenatray.core.contract.answers import Prompt
from adrenatray.core.contract.commands import order
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.glance import Mob
from adrenatray.core.contract.parts import Button, Part
from adrenatray.core.contract.screens import Billboard, Situation
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.history.past import Entry
from adrenatray.core.state.album import Handout
from adrenatray.core.state.prepared import WithMissions
from adrenatray.core.state.table import Banner, Roll, Table
from adrenatray.core.text.language import ENGLISH, Language
from adrenatray.core.text.message import NOTHING, Message, Words, as_message, joined, listed
from adrenatray.core.tray import corrections, stages, tray_commands
from adrenatray.core.tray.stages import Stage
from adrenatray.core.views.cards import CardView, card_view, recruiting
from adrenatray.core.views.group_rolls import GroupRollView, group_roll_views
from adrenatray.core.views.log import DieMenus, LoggedRoll, die_menus
from adrenatray.core.views.party import Hero, hero
from adrenatray.core.views.public_log import public_roll
from adrenatray.core.views.rolls import RollControls, RollView, loose_faces, roll_controls, roll_view
from adrenatray.core.views.sharing import billboard_of, dial_of, gauges_of, name_of, prompts_of, situation_of
from adrenatray.core.views.words import Say

_CARD_KEYS = "qwerty"
_QUEUE_SHOWN = 6
_BANNERS_SHOWN = 2
_MOBS_NAMED = 3
_OTHERS_ROLLS_SHOWN = 3
STORY_SHOWN = 6


@dataclass(frozen=True)
class TrayPanel:
    roll: RollView
    controls: RollControls

    @property
    def id(self) -> int:
        return self.roll.id


@dataclass(frozen=True)
class PromptView:
    title: Message
    buttons: Sequence[Button]


@dataclass(frozen=True)
class Backdrop:
    game: str  # each has one of its own,
    picture: str  # unless the scene has one


@dataclass(frozen=True)
class Desk:
    """The GM's."""

    next: Words  # the one thing to do now
    cards: Sequence[CardView]
    recruiting: Sequence[Part]
    prompts: Sequence[PromptView]
    unclaimed: str  # faces
    groups: Sequence[GroupRollView]
    tray: TrayPanel | None
    picture: str
    sealed: Sequence[Button]
    queue: Sequence[Button]
    banners: Sequence[Banner]
    situation: Situation
    roll_leads: bool  # it has the middle of the screen, and the situation waits at the side
    is_under_way: bool  # a scene or a fight is
    backdrop: Backdrop
    showing: Part | None  # the picture that is on the display


@dataclass(frozen=True)
class Display:
    billboard: Billboard
    yet_to_act: Message
    roll: RollView | None
    is_secret: bool
    secret_asks: Message  # the dice that a secret roll waits for
    group: GroupRollView | None
    previous: RollView | None
    banners: Sequence[Banner]
    party: Sequence[Hero]
    story: Sequence[Message]
    backdrop: Backdrop
    handout: Handout | None


@dataclass(frozen=True)
class Played:
    dial: dial.Screen
    card: CardView
    last: LoggedRoll | None  # unless the tray's own panel shows it


@dataclass(frozen=True)
class Notice:
    """That a roll of theirs is queued, or has lapsed."""

    text: Message
    is_passing: bool = False  # it needs reading once, and then goes by itself


@dataclass(frozen=True)
class Phone:
    billboard: Billboard
    mobs: Sequence[Mob]
    banners: Sequence[Banner]
    prompts: Sequence[PromptView]
    tray: TrayPanel | None
    busy_with: Message
    notices: Sequence[Notice]
    characters: Sequence[Played]
    menus: DieMenus | None
    summons: str  # changes whenever they are newly called on to act, and is empty while they are not
    handout: Handout | None = None
    others_rolls: Sequence[LoggedRoll] = ()  # newest first


def desk(game: Game[Any], table: Table[Any], viewer: Viewer) -> Desk:
    gauges = gauges_of(game, table)
    keys = _CARD_KEYS[: len(gauges)]
    cards = [card_view(game, table, who, viewer, key) for who, key in zip_longest(gauges, keys, fillvalue="")]
    shown = None if _has_made_way(table) else _on_the_tray(game, table)
    tray = _tray(game, table, shown, viewer) if shown else None
    photos = [throw.picture for throw in shown.throws if throw.picture] if shown else []
    prompts = _prompts(game, table, viewer)
    situation = situation_of(game, table)
    chore = _chore(table, tray, prompts, [card.hero for card in cards])
    if situation.next_step and not (chore or situation.next_step.look):
        situation = replace(situation, next_step=replace(situation.next_step, look="main"))
    has_a_situation = game.missions is not None or situation.next_step is not None
    showing = table.state.album.showing
    return Desk(
        next=chore or situation.advice or Say.pick_a_roll(),
        cards=cards,
        recruiting=recruiting(game, table),
        prompts=prompts,
        unclaimed="" if shown and not (shown.dice or shown.outcome) else loose_faces(table),
        groups=group_roll_views(game, table, for_gm=True),
        tray=tray,
        picture=photos[-1] if photos else "",
        sealed=[_reveal_button(game, table, roll) for roll in table.sealed],
        queue=[_cancel_button(game, table, roll) for roll in table.queue if not roll.group][:_QUEUE_SHOWN],
        banners=table.banners[-_BANNERS_SHOWN:],
        situation=situation,
        roll_leads=table.roll is not None or (tray is not None and not has_a_situation),
        is_under_way=_is_under_way(game, table),
        backdrop=_backdrop(game, table),
        showing=pictures.thumbnail(table.state, showing.picture) if showing else None,
    )


def display(game: Game[Any], table: Table[Any], story: Sequence[Message] = ()) -> Display:
    """`story` is its last lines."""

    def public(roll: Roll | None) -> RollView | None:
        return roll_view(game, table, roll, mendable=False) if roll and not roll.secret else None

    last = None if table.last and table.last.id == table.cleared else public(table.last)
    has_dice = table.roll is not None and bool(table.roll.dice)
    party = [hero(game, table, who) for who, gauge in gauges_of(game, table).items() if gauge.played]
    party = [each for each in party if not each.standing.is_absent]
    billboard = billboard_of(game, table)
    return Display(
        billboard=billboard,
        yet_to_act=_yet_to_act(party),
        roll=public(_on_the_tray(game, table)) if table.roll else last,
        group=next(iter(group_roll_views(game, table, for_gm=False)), None),
        is_secret=_is_in_secret(table) and not _has_made_way(table),
        secret_asks=_secret_asks(game, table.roll),
        previous=last if table.roll else None,
        banners=[] if has_dice else _public_banners(table)[-_BANNERS_SHOWN:],
        party=party,
        story=[line for line in story if line != as_message(billboard.line)][-STORY_SHOWN:],
        backdrop=_backdrop(game, table),
        handout=table.state.album.showing,
    )


def looking_back(shown: Display) -> Display:
    """While "Previously" is up, nothing of the last evening's end is."""
    billboard = replace(shown.billboard, mobs=())
    return replace(shown, billboard=billboard, roll=None, is_secret=False, group=None, banners=[], handout=None)


def may_watch_the_tray(table: Table[Any]) -> bool:
    """While a roll waits for its dice, unless a secret one's may be lying there."""
    if table.tray.secret_dice or any(roll and roll.secret for roll in (*table.unfinished, table.last)):
        return False
    return table.roll is not None and not table.roll.dice


def phone(
    game: Game[Any],
    table: Table[Any],
    viewer: Viewer,
    of_roll: Callable[[int], Entry | None] = lambda roll_id: None,
    language: Language = ENGLISH,
) -> Phone:
    """`of_roll` finds a finished roll in the timeline. A dial's screen is in words, and so needs `language`."""
    if not viewer.own:
        return Phone(
            Billboard(),
            mobs=[],
            banners=[],
            prompts=[],
            tray=None,
            busy_with=NOTHING,
            notices=[],
            characters=[],
            menus=None,
            summons="",
        )
    shown = next(
        (roll for roll in table.at_hand if roll.who in viewer.own and not roll.secret), table.roll or table.last
    )
    own_roll = shown if shown and shown.who in viewer.own and not shown.secret else None
    busy_with = NOTHING
    if _is_in_secret(table):
        busy_with = Say.a_secret_roll()
    elif table.roll and not own_roll and _on_the_tray(game, table):
        busy_with = name_of(game, table, table.roll)
    characters = [
        Played(
            dial=dial_of(game, table, who, language),
            card=card_view(game, table, who, viewer),
            last=_last_roll(game, table, who, own_roll, of_roll),
        )
        for who in viewer.own
    ]
    prompts = _prompts(game, table, viewer)
    billboard = billboard_of(game, table)
    return Phone(
        billboard=billboard,
        mobs=_in_brief(billboard.mobs),
        banners=_public_banners(table)[-1:],
        prompts=prompts,
        tray=_tray(game, table, own_roll, viewer) if own_roll else None,
        busy_with=busy_with,
        notices=_notices(game, table, viewer),
        characters=characters,
        menus=die_menus(game, table) if any(each.last for each in characters) else None,
        summons=_summons(game, table, viewer, [each.card.hero for each in characters]),
        handout=table.state.album.showing,
        others_rolls=_others_rolls(game, table, viewer, of_roll),
    )


def _others_rolls(
    game: Game[Any], table: Table[Any], viewer: Viewer, of_roll: Callable[[int], Entry | None]
) -> list[LoggedRoll]:
    theirs = [roll_id for who, roll_id in table.last_of.items() if who not in viewer.own]
    rolls = [public_roll(game, of_roll(roll_id)) for roll_id in sorted(theirs, reverse=True)[:_OTHERS_ROLLS_SHOWN]]
    return [roll for roll in rolls if roll]


def _has_made_way(table: Table[Any]) -> bool:
    """No roll is open, and a scene or a picture has come since the last."""
    return table.roll is None and table.last is not None and table.last.id == table.cleared


def _backdrop(game: Game[Any], table: Table[Any]) -> Backdrop:
    return Backdrop(game.key, pictures.backdrop(table.state))


def _is_under_way(game: Game[Any], table: Table[Any]) -> bool:
    is_in_a_scene = isinstance(table.state, WithMissions) and table.state.progress is not None
    return is_in_a_scene or bool(billboard_of(game, table).mobs)


def _last_roll(
    game: Game[Any], table: Table[Any], who: str, shown: Roll | None, of_roll: Callable[[int], Entry | None]
) -> LoggedRoll | None:
    if who not in table.last_of or (shown and shown.id == table.last_of[who]):
        return None
    return public_roll(game, of_roll(table.last_of[who]))


def _notices(game: Game[Any], table: Table[Any], viewer: Viewer) -> list[Notice]:
    notices = []
    for who in viewer.own:
        if table.roll_of(who):
            continue
        queued = next((roll for roll in table.queue if roll.who == who and not roll.secret), None)
        if queued and table.roll:
            ahead = Say.a_secret_roll() if table.roll.secret else name_of(game, table, table.roll)
            notices.append(Notice(Say.queued(title=queued.title, ahead=ahead)))
        elif who in table.lapsed:
            notices.append(Notice(Say.lapsed(title=table.lapsed[who].title), is_passing=True))
    return notices


def _on_the_tray(game: Game[Any], table: Table[Any]) -> Roll | None:
    """None while several rolls are open and nobody has taken the tray."""
    if table.roll is None:
        return table.last
    return table.roll if stages.takes_the_trays_dice(game, table, table.roll) else None


def _chore(table: Table[Any], tray: TrayPanel | None, prompts: Sequence[PromptView], party: Sequence[Hero]) -> Message:
    """What comes before the game can move on."""
    if not party:
        return Say.add_the_first()
    if table.roll and tray:
        roll = tray.roll
        chores = {
            Stage.WAITING: Say.throw(dice=roll.due) if roll.due else Say.confirm(roll=roll.name),
            Stage.ASKING: Say.check_the_dice(),
            Stage.REROLLING: Say.reroll_or_keep(),
            Stage.CHOOSING: Say.choose_an_ending(),
        }
        return chores[roll.stage]
    if table.roll:
        return Say.whose_dice() if table.loose else Say.everyone_rolls()
    if prompts:
        return Say.answer()
    if table.sealed:
        return Say.reveal_it()
    names = _yet_to_act(party)
    return Say.yet_to_act(names=names) if names else NOTHING


def _yet_to_act(party: Sequence[Hero]) -> Message:
    waiting = [each for each in party if each.standing.has_yet_to_act]
    return listed([each.gauge.name for each in waiting if not each.standing.has_the_turn])


def _summons(game: Game[Any], table: Table[Any], viewer: Viewer, own: Sequence[Hero]) -> str:
    for roll in table.at_hand:
        if roll.who in viewer.own and not (roll.claimed or roll.secret):
            return f"roll {roll.id}"
    if any(each.standing.has_yet_to_act for each in own):
        return f"turn {game.moment(table.state)}"
    return "question" if any(prompt.who in viewer.own for prompt in prompts_of(game, table)) else ""


def _is_in_secret(table: Table[Any]) -> bool:
    """Finished or not, since whether one secret roll calls for another would tell what it shows."""
    shown = table.roll or table.last
    return shown is not None and shown.secret


def _secret_asks(game: Game[Any], roll: Roll | None) -> Message:
    if roll is None or not roll.secret or roll.dice or roll.parent:
        return NOTHING
    return stages.describe(game, roll.wanted)


def _tray(game: Game[Any], table: Table[Any], roll: Roll, viewer: Viewer) -> TrayPanel:
    return TrayPanel(roll_view(game, table, roll, mendable=True), roll_controls(game, table, roll, viewer))


def _cancel_button(game: Game[Any], table: Table[Any], roll: Roll) -> Button:
    label = joined([name_of(game, table, roll), "×"], " ")
    return Button(label, order(tray_commands.cancel, roll=roll.id), "tiny", title=Say.cancel_roll())


def _reveal_button(game: Game[Any], table: Table[Any], roll: Roll) -> Button:
    label = Say.reveal_roll(roll=name_of(game, table, roll))
    return Button(label, order(corrections.hide, roll=roll.id, secret=False), "tiny")


def _prompts(game: Game[Any], table: Table[Any], viewer: Viewer) -> list[PromptView]:
    def view(prompt: Prompt) -> PromptView:
        title = prompt.title
        if prompt.who:
            title = Say.of_someone(name=gauges_of(game, table)[prompt.who].name, what=title)
        return PromptView(title, [Button(each.label, each.order, note=each.note) for each in prompt.options])

    shown = [prompt for prompt in prompts_of(game, table) if prompt.on_screens or not viewer.is_gm]
    return [view(prompt) for prompt in shown if viewer.plays(prompt.who)]


def _in_brief(mobs: Sequence[Mob]) -> list[Mob]:
    """A phone's heading has room for few names."""
    if len(mobs) <= _MOBS_NAMED:
        return list(mobs)
    kinds: dict[Words, list[Mob]] = {}
    for mob in mobs:
        kinds.setdefault(mob.kind or mob.key, []).append(mob)
    return [
        replace(alike[0], label=kind, count=len(alike)) if len(alike) > 1 else alike[0] for kind, alike in kinds.items()
    ]


def _public_banners(table: Table[Any]) -> list[Banner]:
    return [banner for banner in table.banners if not banner.secret]
