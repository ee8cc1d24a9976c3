"""The commands that every game shares, and that concern no roll."""

from typing import Annotated, Any

from pydantic import Field, ValidationError

from adrenatray.core.contract.commands import Commands, Reach, Repeat
from adrenatray.core.contract.play import AnyPlay, Play
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import Count, Shift, assign, spelled_field
from adrenatray.core.state.table import S
from adrenatray.core.text.message import Message, term
from adrenatray.core.text.problems import problem_message
from adrenatray.core.tray import flow
from adrenatray.core.tray.words import Say

commands = Commands()
_DISMISSALS_KEPT = 20


@commands("gm", Reach.TRAY)
def dismiss(play: AnyPlay, banner: int) -> None:
    table = play.table
    if any(each.id == banner for each in table.banners):
        table.banners = [each for each in table.banners if each.id != banner]
        table.dismissed = [*table.dismissed, banner][-_DISMISSALS_KEPT:]


@commands("gm", Reach.TRAY)
def dismiss_previously(play: AnyPlay, evening: Annotated[int, Field(ge=0, lt=2**63)]) -> None:
    play.table.recap_dismissed = evening


@commands("own", repeat=Repeat.COUNTS)
def set_gauge(play: AnyPlay, who: str, value: Count | None = None, by: Shift | None = None) -> None:
    flow.check_present(play, who)
    play.game.set_gauge(play, who, play.new_number(play.game.gauges(play.state)[who].value, value, by))
    gauge = play.game.gauges(play.state)[who]
    check_maximum(play, gauge.name, gauge.label, typed=value, most=gauge.value)
    play.step(Say.setting(name=gauge.name, gauge=gauge.label, value=gauge.value))


def check_maximum(play: Play[S], name: str, label: Message, typed: int | None, most: int) -> None:
    """A number that is typed above it is refused. One that a mend plays again just stops there."""
    if typed is not None and typed > most and not play.replaying:
        raise NotAllowed(Say.stops_at(name=name, gauge=label, most=most))


@commands("gm", repeat=Repeat.COUNTS)
def set_ruling(play: AnyPlay, field: str, value: Any) -> None:
    fields = type(play.state.rulings).model_fields
    field = spelled_field(field, fields)
    title = term(fields[field].title or field)
    try:
        assign(play.state.rulings, field, value, fields)
    except ValidationError as error:
        raise BadInput(problem_message(error.errors()[0], title)) from error
    play.step(Say.ruling(), Say.ruled(ruling=title, value=_ruled(value)))
    for who, gauge in play.game.gauges(play.state).items():  # limits may have moved
        play.game.set_gauge(play, who, gauge.value)


def _ruled(value: object) -> Message:
    if isinstance(value, bool):
        return Say.yes() if value else Say.no()
    return term(str(value).replace("_", " "))
