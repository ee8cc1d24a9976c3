"""The catalogues against the program: nothing is missing, stale or malformed, and nothing goes round them."""

import dataclasses
import random
import re
from contextlib import closing

import pytest
from babel.messages.catalog import Catalog

from adrenatray.app.games import GAMES
from adrenatray.app.hosting import samples
from adrenatray.core import dial
from adrenatray.core.contract import parts
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.dice import Kind
from adrenatray.core.errors import BadInput
from adrenatray.core.text import languages
from adrenatray.core.text.message import Message
from adrenatray.core.views import pages
from adrenatray.core.views.cards import sheet_view
from adrenatray.web.language import COOKIE
from tests.acceptance.test_legibility import states
from tests.conftest import ROOT
from tests.rigs import moves, pseudo
from tests.rigs.in_process import InProcess
from tests.rigs.playing import Playing
from translation import catalogues, sources

_MOVES = 150
_DIALS_WIDTH = 24
_TYPED_ARGUMENTS = ("name", "title", "text", "caption", "value")
_LABELS = ("label", "text", "title", "note", "caption", "submit")
_PROPER_NAMES = {
    *(
        "Adrenatray",
        "Discord",
        "Foundry VTT",
        "Bluetooth",
        "USB",
        "Zombicide: Chronicles",
        "/tv",
        "Ctrl",
        "Enter",
        "Backspace",
    ),
    *languages.names().values(),
}


@pytest.mark.parametrize("locale", ["fr", "de", "es"])
def test_a_catalogue_is_whole_and_says_who_made_it(locale):
    """`python run.py translate` brings it up to date."""
    catalogue = languages.read_catalogue(locale)
    assert list(catalogues.faults(catalogue)) == []
    assert "not yet checked by a native speaker" in catalogue.header_comment
    of_dials = [message.string for message in catalogue if (message.context or "").startswith("dial.")]
    assert [text for text in of_dials if len(text) > _DIALS_WIDTH] == []


@pytest.mark.parametrize(
    ("english", "context", "translation", "fault"),
    [
        ("Undo {step}", None, "Annuler {step}", None),
        ("Undo {step}", None, "Annuler {étape}", "wrong placeholders"),
        ("Undo {step}", None, "Annuler", "wrong placeholders"),
        ("Undo {step}", None, "Annuler {step", "wrong placeholders"),
        ("Undo {step}", None, "<b>Annuler {step}", "wrong tags"),
        ("Undo {step}", None, "", "untranslated"),
        ("Undo it all {step}", None, "Annuler {step}", "stale"),
        (("{count} die", "{count} dice"), "tray.dice", ("un dé", "{count} dés"), None),
        (("{count} die", "{count} dice"), "tray.dice", ("un dé", ""), "untranslated"),
        (("{count} die", "{count} dice"), "tray.dice", ("un dé", "des dés"), "wrong placeholders"),
    ],
)
def test_the_check_of_a_catalogue_can_fail(english, context, translation, fault):
    catalogue = Catalog("de")
    catalogue.add(english, translation, context=context)
    found = [each.partition(":")[0] for each in catalogues.faults(catalogue)]
    assert "missing" in found
    assert [each for each in found if each != "missing"] == ([fault] if fault else [])


def test_updating_keeps_a_reworded_phrase_as_fuzzy_and_drops_what_is_no_longer_said(monkeypatch):
    earlier = Catalog("fr")
    earlier.add("Roll them!", "Lancez !", context="dial.throw")
    earlier.add("Never said", "Jamais dit")
    monkeypatch.setattr(catalogues, "read_catalogue", lambda locale: earlier)
    catalogue = catalogues.updated("fr")
    assert catalogue.get("Throw!", "dial.throw").string == "Lancez !"
    assert catalogue.get("Throw!", "dial.throw").fuzzy
    assert catalogue.get("Never said") is None
    assert languages.language_from(catalogue).say(dial.Say.throw()) == "Throw!"


def test_each_marked_sentence_is_given_the_arguments_that_it_takes():
    calls = [each for each in sources.marked() if each.given is not None]
    assert len(calls) > 500
    for wording, _, place, given in calls:
        taken = {name for name, _ in catalogues.placeholders("".join(wording))} | ({"count"} if wording.many else set())
        assert given == taken, (place, wording)


def test_no_script_or_style_has_words_of_its_own():
    for path in (ROOT / "web" / "static").glob("*.*s"):
        code = re.sub(r"//.*|/\*.*?\*/", "", path.read_text("utf-8"))
        unmarked = re.findall(r"""(?<!_\()["`]([A-Z][a-z]+ [a-z▸][^"`]*)["`]""", code)
        assert unmarked == [], path.name


@pytest.fixture
def disguised(monkeypatch):
    monkeypatch.setattr(languages, "read_catalogue", lambda locale: pseudo.catalogue())
    languages.language_called.cache_clear()
    yield languages.language_called(pseudo.LOCALE)
    languages.language_called.cache_clear()


def typed_in(value, key=""):
    """What a command was given that no catalogue could know."""
    if isinstance(value, dict):
        return {each for name, inner in value.items() for each in typed_in(inner, name)}
    if isinstance(value, str) and key in _TYPED_ARGUMENTS:
        return {piece.strip() for piece in re.split(r"[\n*#>]|- ", value)} - {""}
    return set()


def noting(post, typed):
    def noted(command, /, **args):
        typed.update(typed_in(args))
        return post(command, **args)

    return noted


def bypassing(texts, typed):
    return sorted({f"{' '.join(words)}  in  {text}" for text in texts if (words := pseudo.english_in(text, typed))})


@pytest.mark.parametrize("game", GAMES)
def test_no_page_has_text_that_bypasses_the_catalogue(own_data, disguised, game):
    texts, typed = set(), set(_PROPER_NAMES)
    with closing(InProcess(own_data)) as server:
        server.post = noting(server.post, typed)
        for _, addresses in states(server, game, pseudo.LOCALE):
            for address in addresses:
                name, _, query = address.partition("?")
                client = server.player if query == "player" else server.gm
                client.cookies.set(COOKIE, pseudo.LOCALE)
                if name != "manual":
                    page = client.get(f"/{name.replace('gm', '')}?who={server.who}&{query}", follow_redirects=True)
                    texts |= pseudo.texts_of(page.text)
    assert len(texts) > 100
    found = bypassing(texts, typed)
    assert not found, "\n".join(found)


def words_in(view, field=""):
    if isinstance(view, Message) or (isinstance(view, str) and field in _LABELS):
        yield view
    elif isinstance(view, parts.Markdown | parts.TextField | parts.TextEntry | parts.LinesEntry):
        yield from words_in(getattr(view, "label", ""), "label")
    elif dataclasses.is_dataclass(view) and not isinstance(view, Kind):
        for name, value in vars(view).items():
            yield from words_in(
                list(value.values()) if name == "options" else value, "label" if name == "options" else name
            )
    elif isinstance(view, list | tuple):
        for each in view:
            yield from words_in(each, field)


@pytest.mark.parametrize("key", GAMES)
def test_random_play_says_nothing_that_bypasses_the_catalogue(disguised, key):
    """In its screens, dials, log, story and refusals."""
    chance, playing = random.Random(key), Playing(key)
    said, typed = set(), {"Name"}
    for name, args in samples.demo_in_language(GAMES[key], disguised):
        playing.do(name, **args)
    for _ in range(_MOVES):
        _, (name, args) = moves.any_move(chance, playing.game, playing.table)
        try:
            playing.do(name, **args)
        except BadInput as error:
            said.add(error.reason)
        game, table = playing.game, playing.table
        said.update(words_in([pages.desk(game, table, Viewer("gm")), pages.display(game, table)]))
        for who in list(game.gauges(table.state))[:1]:
            screen = dial.screen(game, table, who, disguised)
            said.update((screen.title, screen.big, *screen.lines))
            said.update(words_in(sheet_view(game, table, who, Viewer("gm"))))
    said.update(words_in(playing.entries))
    assert len(said) > 200
    found = bypassing(map(disguised.say, said), typed)
    assert not found, "\n".join(found)


def test_the_pseudo_language_finds_english():
    texts = pseudo.texts_of('<p title="Open it">Ann ρολλσ 2d6 twice</p><script>const unread = 1</script>')
    assert bypassing(texts, {"Ann"}) == ["Open it  in  Open it", "twice  in  Ann ρολλσ 2d6 twice"]


def test_the_demo_is_written_in_the_computers_language(own_data, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr_CA")
    with closing(InProcess(own_data, demo=True)) as server:
        [mission] = server.state["missions"].values()
    assert (
        mission["name"] == languages.language_called("fr").translations.pgettext("sample", "Cold Chain") != "Cold Chain"
    )
