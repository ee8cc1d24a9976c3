"""Groups of the living: on the Notes page, and in the GM's menu of people."""

from collections.abc import Iterator

from adrenatray.core.chronicles.actions import living_groups
from adrenatray.core.chronicles.library import ACTIONS
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.people import BEST_RATING, TRAITS, LivingGroup, Trait
from adrenatray.core.contract import editing
from adrenatray.core.contract.commands import Order, order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    ChoiceEntry,
    Form,
    Heading,
    Label,
    Menu,
    Options,
    Part,
    Picker,
    Row,
    Text,
    TextEntry,
    TextField,
    TickEntry,
    options,
)
from adrenatray.core.contract.screens import Keepsake
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.model import LONGEST_PROSE
from adrenatray.core.text.message import Words, joined, term


def keepsakes(state: Chronicles, viewer: Viewer) -> Iterator[Keepsake]:
    for key in reversed(state.living_groups):
        group = state.living_groups[key]
        lines: list[Words] = [living_groups.manner(group.ratings), *living_groups.describe(group.ratings)]
        controls: list[Part] = []
        if viewer.is_gm:
            lines.append(group.notes)
            controls = _controls(key, group)
        yield Keepsake(key, Say.living_groups(), group.name, joined(lines, "\n"), group.secret, controls)


def forms() -> list[Part]:
    entries = [
        TextEntry("name", Say.name(), is_required=False),
        *(
            ChoiceEntry(f"ratings.{trait}", term(trait.title()), {"": Say.roll_it(), **_scale(trait)})
            for trait in TRAITS
        ),
        TickEntry("secret", Say.secret(), on=True),
    ]
    form = Form(partial_order(living_groups.add_living_group), Say.add(), entries)
    return [Heading(Say.a_living_group()), form, Text(Say.ratings_are_rolled_on_play(), "faded")]


def efforts(state: Chronicles) -> Iterator[Part]:
    if not state.living_groups:
        return
    yield Heading(Say.living_groups())
    for key, group in state.living_groups.items():
        yield Row([Label(group.name, living_groups.manner(group.ratings)), _picker(key, group, "disposition")])
    entries = [
        ChoiceEntry("who", Say.who(), {who: survivor.name for who, survivor in state.party.items()}),
        ChoiceEntry("action", Say.action(), options(ACTIONS), "convince"),
        ChoiceEntry("dl", Say.dl(), options(range(3))),
        ChoiceEntry("group", Say.group(), state.living_groups.peek("name"), next(reversed(state.living_groups))),
    ]
    yield Form(partial_order(living_groups.win_over), Say.win_them_over(), entries)


def _controls(key: str, group: LivingGroup) -> list[Part]:
    fields = [
        TextField(f"name-{key}", Say.name(), group.name, _change(key, "name")),
        Row([_picker(key, group, trait) for trait in TRAITS]),
        Text(Say.what_ratings_mean(), "faded"),
        TextField(f"notes-{key}", Say.your_notes(), group.notes, _change(key, "notes"), LONGEST_PROSE),
    ]
    return [
        Button(
            Say.share() if group.secret else Say.hide(), _change(key, "secret").plus(value=not group.secret), "tiny"
        ),
        Menu(f"edit-{key}", Say.edit(), fields, group.name, "tiny", stays_open=True),
        editing.removal_button(group.name, order(living_groups.remove_living_group, group=key), []),
    ]


def _picker(key: str, group: LivingGroup, trait: Trait) -> Picker:
    caption = term(trait.title())
    label = Say.trait_of_group(trait=caption, group=group.name)
    return Picker(label, _scale(trait), str(group.ratings[trait]), _change(key, f"ratings.{trait}"), caption=caption)


def _scale(trait: Trait) -> Options:
    return {
        str(rating): Say.rating_and_name(rating=rating, name=living_groups.name_of_rating(trait, rating))
        for rating in range(1, BEST_RATING + 1)
    }


def _change(key: str, field: str) -> Order:
    return partial_order(living_groups.edit_living_group, group=key, field=field)
