"""No text is crushed, clipped or overlapped: on any page, in any state of play, at any size."""

from contextlib import closing

import pytest

from adrenatray.app.games import GAMES
from adrenatray.app.hosting.samples import demo_in_language
from adrenatray.core.dice import Doubt
from adrenatray.core.text.languages import language_called
from adrenatray.web.language import COOKIE
from adrenatray.web.pages import PAGES
from tests.rigs.in_process import InProcess
from tests.rigs.legibility import LAPTOPS, PHONES, TABLET, TV, Proofreader
from tests.rigs.pictures import attach

_LOCALES = ["en", "de"]  # which has the longest words
_SIZES = {"gm": [TV, *LAPTOPS, TABLET, PHONES[1]], "table": [TV, LAPTOPS[1], TABLET, PHONES[1]], "phone": PHONES}
_OF_OTHER_PAGES = [LAPTOPS[0], TABLET, PHONES[1]]
_PLAY = ["gm", "table", "phone"]
_OF_EACH_GAME = [*_PLAY, "sheet", "sheet?show=edit", "rules", "missions"]
_OF_A_PLAYER = ["notes?player", "history?player", "recap?player", "sheet?player"]
_NOT_LIVE = ["manual", "tv", "nowhere"]
_LONG_NAME = "Wilhelmina Featherstone-Okonkwo"
_NOTES = "# The way in\nThe **shutter** is half down.\n\n- A tripwire\n- A cold fridge\n\n> Something hums."


def throw(server, doubted=False):
    roll = server.table["roll"]
    faces = {kind: GAMES[server.game].kinds[kind].faces for kind in roll["wanted"]}
    kinds = [kind for kind, count in roll["wanted"].items() for _ in range(count)]
    dice = [{"kind": kind, "face": faces[kind][-1 - at % 3]} for at, kind in enumerate(kinds)]
    if doubted:
        dice[0] |= {"doubt": Doubt.TWO_TOPS, "second": faces[kinds[0]][0]}
    server.do("throw", roll=roll["id"], thrown={"dice": dice})


def a_roll(server):
    yield "asked for", _PLAY
    throw(server, doubted=True)
    roll = server.table["roll"]
    assert roll["dice"][0]["doubt"]
    yield "in doubt", ["gm", "phone"]
    server.do("correct", roll=roll["id"], index=0, face=roll["dice"][0]["face"])
    if (server.table["roll"] or {}).get("id") == roll["id"]:
        yield "choosing", _PLAY
        server.do("finish", roll=roll["id"])
    yield "finished", [*_PLAY, "overlay?show=always"]


def chronicles(server):
    yield "a fight", _OF_EACH_GAME
    server.do("meet_person", name="The Harbour Master of the Old Town", side="enemy")
    server.do("meet_person", name="The pharmacist", side="ally")
    for subject in ("person:The Harbour Master of the Old Town", "enemy:Brute"):
        attach(server, subject, "olive", (300, 400))
    yield "a fight with people", ["gm", "table"]
    server.do("claim", who=server.who)
    yield from a_roll(server)
    server.do("next_phase", drop=True)
    yield "the Zombie Phase", _PLAY
    server.do("add_enemies", enemy="Runner", count=3)
    server.do("edit", who=server.characters[1], field="hp", value=0)
    yield "a Survivor is dying", ["gm", "table"]
    server.do("edit", who=server.characters[1], field="hp", value=2)
    server.do("end_fight", drop=True)
    scene = server.state["progress"]["scene"]
    server.do("edit_scene", scene=scene, field="notes", value=_NOTES)
    server.do("add_to_scene", scene=scene, part="people", entry={"name": "The pharmacist"})
    server.do("add_to_scene", scene=scene, part="rolls", entry={"action": "stunt", "alone": True})
    server.do("write_note", title=_LONG_NAME, text=_NOTES, secret=False)
    attach(server, f"note:{next(iter(server.table['notes']))}", "maroon", (300, 500))
    attach(server, f"backdrop:{scene}", "navy")
    server.do("show_picture", picture=attach(server, f"scene:{scene}"), caption=_LONG_NAME)
    yield "a scene", [page for page in PAGES if page not in ("sheet", "rules", "overlay")] + _NOT_LIVE
    yield "a player's own pages", _OF_A_PLAYER
    server.do("call_roll", who="all", action="spot")
    yield "everyone rolls", _PLAY
    server.do("end_mission", drop=True)
    yield "the Shelter Phase", ["gm", "table"]


def outbreak(server):
    yield "declaring", _OF_EACH_GAME
    server.do("declare", who=server.who, action="Brawl", target=server.characters[-1])
    server.do("next_phase", drop=True)
    yield "checks", _PLAY
    while roll := server.table["roll"]:
        throw(server)
        server.post("finish", roll=roll["id"])
    yield "resolving", _PLAY
    server.do("end_encounter", drop=True)
    scenes = server.state["missions"][server.state["progress"]["mission"]]["scenes"]
    *_, search, last = scenes
    server.do("enter_scene", scene=search)
    yield "a scene", [*_PLAY, "notes"]
    server.do("enter_scene", scene=last)
    server.do("begin_saved_task", scene=last, task=scenes[last]["tasks"][0]["name"])
    server.do("everyone_checks", skill="Lift/Pull")
    yield "a task", ["gm"]
    server.do("deploy", opponent="Infected", number=8)
    server.do("next_phase", drop=True)
    server.do("declare_for_all")
    yield "eight opponents", _PLAY


def board(server):
    yield "the players' turn", _OF_EACH_GAME
    server.do("claim", who=server.who)
    yield "a roll", _PLAY
    server.do("set_ruling", field="zones", value=False)
    yield "without zones", ["gm"]


def free(server):
    yield "at rest", _OF_EACH_GAME
    server.do("roll", who=server.who, notation="2d20kh1+d4")
    yield from a_roll(server)
    server.do("set_system", value="cthulhu")
    server.do("join_order", name="Cultists", total=12)
    server.do("roll", who=server.who, notation="40d6>=4")
    server.do("throw", thrown={"dice": [{"kind": "d6", "face": 1 + at % 6} for at in range(40)]})
    yield "four counters and forty dice", _PLAY


def states(server, game, locale):
    """Each as its name, and the pages that show it. They follow on from the game's demo."""
    server.game, server.who = game, ""
    language = language_called(locale)
    server.do("table.set_language", language=language.locale)
    server.do("campaign.create", name="The long way home", game=game)
    yield "new", ["gm"]
    for name, args in demo_in_language(GAMES[game], language):
        server.do(name, **args)
    server.who = server.characters[0]
    server.player = server.phone()
    server.player.post("/api/seat", json={"who": server.who}).raise_for_status()
    server.do(GAMES[game].roster.edit.__name__, who=server.who, field="name", value=_LONG_NAME)
    yield from {"chronicles": chronicles, "outbreak": outbreak, "board": board, "free": free}[game](server)


def visit(page, server, address):
    """Returns the sizes at which that page is used."""
    name, _, query = address.partition("?")
    [(cookie, token)] = (server.player if query == "player" else server.gm).cookies.items()
    page.context.add_cookies([{"name": cookie, "value": token, "url": server.url}])
    page.goto(f"{server.url}/{name.replace('gm', '')}?who={server.who}&{query}")
    return PHONES if query == "player" else _SIZES.get(name, _OF_OTHER_PAGES)


@pytest.mark.parametrize("locale", _LOCALES)
@pytest.mark.parametrize("game", GAMES)
def test_every_page_can_be_read_in_every_state_at_every_size(own_data, browse, game, locale):
    with closing(InProcess(own_data)) as server:
        page = browse(f"{server.url}/join/{server.keys.gm}")
        page.emulate_media(reduced_motion="reduce")
        page.context.add_cookies([{"name": COOKIE, "value": locale, "url": server.url}])
        proofreader = Proofreader(page)
        found = []
        for state, addresses in states(server, game, locale):
            for address in addresses:
                faults = proofreader.faults_at(visit(page, server, address))
                found += [f"{state}, {address} {fault}" for fault in faults]
        assert page.get_attribute("html", "lang").partition("-")[0] == locale
    assert found == []


@pytest.mark.parametrize("locale", _LOCALES)
def test_the_demos_dials_and_guide_can_be_read(start, browse, locale):
    server = start("demo")
    server.do("claim", who=server.characters[0])
    page = browse(server.url)
    page.context.add_cookies([{"name": COOKIE, "value": locale, "url": server.url}])
    page.reload()
    assert Proofreader(page).faults_at(_SIZES["gm"]) == []


def test_the_check_finds_a_doubted_dies_question_that_its_answers_crush(own_data, browse):
    with closing(InProcess(own_data)) as server:
        server.game = "chronicles"
        server.do("call_roll", who=server.survivor("Ann"), action="spot")
        throw(server, doubted=True)
        page = browse(f"{server.url}/join/{server.keys.gm}", *LAPTOPS[2])
        assert Proofreader(page).faults() == []
        page.add_style_tag(content=".doubt > p { flex: 1 1 0; min-width: 0 } .doubt { flex-wrap: nowrap }")
        assert 'crushed: "Which is it?" in #doubt' in Proofreader(page).faults()


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("", None),
        ("#question { width: 1em; overflow-wrap: break-word }", 'crushed: "Which of these is it?"'),
        ("#question { width: 2.9em }", 'crushed: "Which of these is it?"'),
        ("#question { width: 3em; white-space: nowrap; overflow: hidden }", 'clipped: "Which of these is it?"'),
        ("#question { width: 4em; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }", None),
        ("#question { height: .4em; overflow: hidden }", 'clipped: "Which of these is it?"'),
        ("#question { margin-left: 100vw; white-space: nowrap }", 'clipped: "Which of these is it?"'),
        ("#reason { margin-top: -2em }", 'overlaps "Cocked"'),
        ("button { width: 2em; white-space: nowrap }", 'clipped: "Not a die"'),
    ],
)
def test_the_check_can_fail(launch, style, fault):
    with closing(launch("chromium").new_page()) as page:
        page.set_content(
            f"<style>{style}</style><p id=question>Which of these is it?</p><p id=reason>Cocked</p>"
            "<div id=answers class=menu popover><button>Not a die</button></div>"
        )
        found = Proofreader(page).faults()
    assert [each[: len(fault or each)] for each in found] == ([fault] if fault else [])
