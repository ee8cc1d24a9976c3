"""The sample Missions and the demo's cast become a campaign's own text, so they are put into its language first."""

from collections.abc import Callable
from typing import Any

import tomli_w

from adrenatray.core.contract.commands import Order, order
from adrenatray.core.contract.game import Game
from adrenatray.core.files import built_in
from adrenatray.core.missions import writing
from adrenatray.core.text.catalogue import SAMPLE
from adrenatray.core.text.language import Language

_PROSE = ("name", "display", "notes", "objectives")  # a Mission's other values are names from the game's data
_NAMING = ("create_survivor", "create_character", "add_zone", "save_roll")  # the demo's commands that make up a name
_REFERRING = ("mission", "fight")  # and the arguments that use one


def in_language(game: Game[Any], given: Order, language: Language) -> Order:
    """Any command but those that write a Mission for the GM is left as it is."""
    return _translated(game, given, lambda text: language.translations.pgettext(SAMPLE, text))


def demo_in_language(game: Game[Any], language: Language) -> list[Order]:
    return _demo(game, lambda text: language.translations.pgettext(SAMPLE, text))


def texts_of(game: Game[Any]) -> list[str]:
    """For translators."""
    texts = []

    def note(text: str) -> str:
        texts.append(text)
        return text

    _translated(game, order(writing.new_mission, name=""), note)
    _demo(game, note)
    return texts


def _demo(game: Game[Any], translate: Callable[[str], str]) -> list[Order]:
    orders = []
    for each in game.demo:
        named = ("name",) if each.name in _NAMING else _REFERRING
        names = {key: translate(value) for key, value in each.args.items() if key in named}
        orders.append(_translated(game, each.plus(**names), translate))
    return orders


def _translated(game: Game[Any], given: Order, translate: Callable[[str], str]) -> Order:
    if game.missions is None:
        return given
    if given.name == writing.new_mission.__name__:
        return Order(given.name, {"first_scene": translate(writing.FIRST_SCENE), **given.args})
    if given.name == writing.add_sample_mission.__name__ and not given.args:
        mission = _prose_translated(built_in(game.missions.sample, "sample"), translate)
        return order(writing.import_mission, text=tomli_w.dumps(mission))
    return given


def _prose_translated(value: Any, translate: Callable[[str], str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _prose_translated(each, translate, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_prose_translated(each, translate, key) for each in value]
    return translate(value) if isinstance(value, str) and key in _PROSE else value
