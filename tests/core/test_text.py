"""Messages are facts, and become words in one place."""

import ast
import json
from datetime import datetime
from gettext import NullTranslations
from string import Formatter

import pytest

from adrenatray.app.games import GAMES
from adrenatray.core.text.catalogue import CATALOGUE
from adrenatray.core.text.language import Language
from adrenatray.core.text.languages import language_called
from adrenatray.core.text.message import Phrase, Phrases, either, listed, read_message, term, worded
from adrenatray.core.tray.words import Say
from tests.conftest import ROOT


class Shouted(NullTranslations):
    def pgettext(self, context, message):
        return "".join(text.upper() + (f"{{{name}}}" if name else "") for text, name, *_ in Formatter().parse(message))


def test_a_message_is_said_in_the_language_that_draws_it():
    message = Say.dropped(what=listed([Say.roll_of(name="Ann", title=term("Spot")), "Bo"]))
    assert str(message) == "Dropped: Ann's Spot and Bo"
    assert Language("de", Shouted(), terms={"spot": "SPOT"}).say(message) == "DROPPED: Ann'S SPOT und Bo"


def test_plurals_lists_dates_and_numbers_are_each_languages_own():
    french, german = language_called("fr"), language_called("de")
    assert [french.say(Say.dice(count=count)) for count in (0, 1, 2)] == ["0 dé", "1 dé", "2 dés"]
    assert language_called("es").say(either(["a", "b", "c"])) == "a, b o c"
    assert german.say(worded("{miles:g} miles", miles=2.5)) == "2,5 miles"
    assert french.say(worded("{chance:.0%}", chance=0.73)) == "73\N{NO-BREAK SPACE}%"
    evening = datetime(2026, 12, 30, 20, 5).timestamp()
    assert german.date(evening) == "Mi., 30. Dez. 2026"
    assert french.clock(evening) == "20:05"


def test_a_name_that_the_rules_gave_is_translated_or_renamed_and_a_typed_one_is_not():
    german = language_called("de")
    assert german.say("Infected 2") == "Infizierter 2"
    assert german.renaming({"Infected": "Beißer"}).say("Infected 2") == "Beißer 2"
    assert german.say("Walker") == "Walker"


def test_plurals_and_lists():
    assert [str(Say.dice(count=count)) for count in (0, 1, 2)] == ["0 dice", "1 die", "2 dice"]
    assert str(either(["a", "", "b", "c"])) == "a, b or c"


def test_a_stored_message_is_the_same_fact_and_an_old_sentence_is_one_too():
    message = Say.dropped(what=listed([Say.dice(count=2), "{Bo}"]))
    assert read_message(json.loads(json.dumps(message.stored()))) == message
    assert str(read_message("Ann {goes} down.")) == "Ann {goes} down."


def test_a_message_of_a_later_release_still_shows_its_facts():
    assert str(read_message({"key": "later.news", "args": {"name": "Ann"}})) == "later.news Ann"


def test_a_wrong_argument_and_a_key_used_twice_are_caught():
    with pytest.raises(TypeError, match="takes"):
        Say.dice(number=2)
    with pytest.raises(TypeError, match="two phrases"):
        type("Again", (Phrases,), {"dice": Phrase("dice")}, subject="tray")


def test_every_use_of_a_phrase_gives_the_arguments_that_it_takes():
    """Some are for play that no other test reaches."""
    assert GAMES and CATALOGUE
    checked = 0
    for path in (ROOT / "core").rglob("*.py"):
        name = ".".join(["adrenatray", *path.relative_to(ROOT).with_suffix("").parts])
        phrases = getattr(__import__(name, fromlist=["Say"]), "Say", None)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[0] == "Say":
                given = {keyword.arg for keyword in node.keywords}
                assert given == getattr(phrases, node.func.attr).placeholders, (name, node.lineno)
                checked += 1
    assert checked > 1000


@pytest.mark.parametrize(
    ("locale", "message", "words"),
    [
        ("en", Say.roll_of(name="Orks", title="Hit"), "Orks' Hit"),
        ("en", Say.roll_of(name="Ana", title="Hit"), "Ana's Hit"),
        ("en", worded("{name}'s sheet", name="Orks"), "Orks' sheet"),
        ("fr", Say.setting(name="Ana", gauge="PV", value=2), "PV d’Ana à 2"),
        ("fr", Say.setting(name="Émile", gauge="PV", value=2), "PV d’Émile à 2"),
        ("fr", Say.setting(name="Yuka", gauge="Or de Ana", value=2), "Or de Ana de Yuka à 2"),
        ("es", listed(["{Ana}", "Bo", "Isabel"]), "{Ana}, Bo e Isabel"),
        ("es", listed(["Isabel", "Hielo"]), "Isabel y Hielo"),
        ("es", either(["Ana", "Óscar"]), "Ana u Óscar"),
    ],
)
def test_a_word_is_spelled_to_suit_the_name_beside_it(locale, message, words):
    assert language_called(locale).say(message) == words
