"""For every table: its own language, and players who cannot see the dice."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from adrenatray.web.language import COOKIE
from tests.rigs.ears import Ears, land
from tests.rigs.in_process import InProcess
from tests.rigs.server import until


def follow(page, link, name):
    page.get_by_role("link", name=link, exact=True).click()
    page.wait_for_selector(f"body[data-link=up] main[data-page={name}]")


def test_a_fight_with_a_french_gm_a_german_phone_and_a_spanish_display(start, browse, boards, own_data, tmp_path):
    board = boards(1, port=tmp_path / "port")
    server = start("serve", "--lan", "--dial-port", board.cable.path)
    keys = json.loads((own_data / "access.json").read_text())
    zoe = server.survivor("Zoë")
    gm = browse(f"{server.url}/join/{keys['gm']}", locale="fr-CA")
    display = browse(f"{server.url}/join/{keys['display']}", 1920, 1080, locale="en-US")
    phone = browse(f"{server.url}/join/{keys['player']}", 390, 844, locale="de-AT")
    expect(display.locator("html")).to_have_attribute("lang", "fr")

    follow(gm, "Langue", "language")
    gm.get_by_label("La table", exact=True).select_option(label="Español")
    expect(display.locator("#scene h1")).to_have_text("Misión, día 1")
    gm.get_by_label("Nom habituel").select_option(label="Katana")
    gm.get_by_label("Nom dans votre édition").fill("Sabre")
    gm.get_by_role("button", name="Renommer").click()
    expect(gm.locator("#renamed-1")).to_contain_text("Katana → Sabre")
    follow(gm, "Jouer", "gm")
    until(lambda: board.shown[0] == "De quie\N{COMBINING ACUTE ACCENT}n es?")
    board.press()

    expect(phone.get_by_role("heading", name="Wer bist du?")).to_be_visible()
    phone.get_by_role("button", name="Zoë").click()
    server.do("start_fight", against="counted")
    server.do("add_enemies", enemy="Walker", count=2)
    server.do("next_phase")
    expect(gm.locator("#phase")).to_have_text("Round 1\N{NO-BREAK SPACE}: Phase des Survivants")
    expect(phone.locator("#outlook h1")).to_have_text("Runde 1: Überlebendenphase")
    expect(display.locator("#horde")).to_contain_text("Caminante ×2")

    phone.locator(".moves").get_by_role("button", name="Sabre").first.click()
    expect(gm.locator("#asks")).to_have_text("6 × blanc + 2 × noir")
    expect(phone.locator("#asks")).to_have_text("6 × weiß + 2 × schwarz")
    expect(display.locator("#asks")).to_have_text("6 × blanco + 2 × negro")
    until(lambda: board.shown[1:] == ("Ataque (Sabre)", "6 x blanco + 2 x negro", "Lanza!"))

    for sign, digit in [("-", 6), ("-", 6), *[("é", 2)] * 6]:  # AZERTY's top row, without Shift
        gm.locator("body").dispatch_event("keydown", {"key": sign, "code": f"Digit{digit}"})
    expect(display.locator("#result")).to_contain_text("2 éxitos")
    expect(gm.locator("#log")).to_contain_text("Marcheur ×2 à terre")
    expect(phone.locator("main")).to_contain_text("Schlurfer ×2 erledigt")
    assert server.table["last"]["outcome"]["headline"] == "2 successes"

    stress = phone.locator(f"#{zoe}-stress")
    stress.fill("99")
    stress.press("Enter")
    expect(phone.locator("#toast")).to_have_text("Der Stress von Zoë endet bei 8")

    gm.get_by_role("button", name="Finir le combat").first.click()
    expect(phone.locator("#outlook h1")).to_have_text("Mission, Tag 1")
    phone.get_by_label("Sprache").select_option(label="English")
    expect(phone.locator("#outlook h1")).to_have_text("Mission, day 1")
    phone.goto(f"{server.url}/recap")
    expect(phone.locator("#told")).to_contain_text("The last enemy falls in round 1.")
    gm.goto(f"{server.url}/recap")
    expect(gm.locator("#told")).to_contain_text("Le dernier ennemi tombe au round 1.")


@pytest.fixture
def table(own_data):
    with closing(InProcess(own_data)) as table:
        yield table


def language_of(response):
    return re.search(r'<html lang="([\w-]+)"', response.text)[1]


def test_a_browser_gets_the_best_language_that_it_asks_for_and_else_the_tables(table):
    table.do("table.set_language", language="es")
    wishes = {
        "de-CH, fr;q=0.9": "de",
        "it, fr;q=0.5, de;q=0.8": "de",
        "en-US,en;q=0.9,fr;q=0.8": "en-GB",
        "de;q=0, fr;q=oops, ../de": "es",
        "it": "es",
    }
    assert {wish: language_of(table.gm.get("/notes", headers={"accept-language": wish})) for wish in wishes} == wishes
    table.gm.post("/api/language", json={"language": "fr"}).raise_for_status()
    assert language_of(table.gm.get("/notes", headers={"accept-language": "de"})) == "fr"
    assert language_of(table.gm.get("/table")) == "es"
    assert "no language called 'tlh'" in table.gm.post("/api/language", json={"language": "tlh"}).text


def test_the_api_stays_english_and_keeps_its_keys(table):
    table.do("table.set_language", language="de")
    table.do("table.rename", name="Katana", to="Sabre")
    table.gm.headers["accept-language"] = "de"
    table.gm.cookies.set(COOKIE, "de")
    table.do("claim", who=table.survivor("Ann"))
    assert "Sabre" in table.page("/")
    assert "Sabre" not in table.page("/api/state")
    assert table.post("redo").json()["error"] == "There is nothing to redo"


def test_a_tables_language_and_names_outlast_a_restart_and_stay_text(table):
    table.survivor("Ann")
    table.do("table.set_language", language="fr")
    table.do("table.rename", name="Katana", to="<b>{Sabre}")
    table.restart()
    assert language_of(table.gm.get("/table", headers={"accept-language": "de"})) == "fr"
    assert "&lt;b&gt;{Sabre}" in table.page("/table")
    table.do("table.rename", name="Katana")
    assert "Sabre" not in table.page("/table")


def test_the_sample_mission_is_written_in_the_tables_language(table):
    table.do("table.set_language", language="de")
    table.do("add_sample_mission")
    table.do("begin_mission", mission="Kühlkette")
    assert "Die einzige Straße in die Altstadt" in table.page("/table")


@pytest.mark.both_browsers
def test_a_roll_with_forcing_is_played_by_keyboard_and_announcements_alone(start, browse):
    server = start("serve", "--lan")
    server.survivor("Ann")
    link = server.gm.get("/phones").text.partition("<code>")[2].partition("</code>")[0]
    ann = Ears(browse(f"{server.url}/join/{link.rpartition('/')[2]}", 390, 844))
    ann.presses('button "Ann')
    ann.hears("Mission, day 1")
    ann.is_on('heading "Mission, day 1"')

    ann.presses('button "Roll…"', "Enter")
    ann.presses('button "Spot')
    ann.hears("Ann's Spot: throw 4 white")
    ann.is_on('heading "Ann\'s Spot"')

    land(server, 1, 1, 4, {"face": 3, "second": 5, "doubt": "cocked"})
    ann.hears("One die is in doubt. Cocked. It may be 3 or 5. Choose: Throw it again or Not a die")
    ann.is_on('button "Throw it again"')
    ann.page.keyboard.press("Enter")
    ann.hears("1 white still to throw")
    ann.is_on('heading "Ann\'s Spot"')

    land(server, 6)
    dice = "4 white: 1, 1, 4 and 6"
    choices = "Choose how it ends. Force 0: 1 success, Trouble, +0 Stress. Force 1: 2 successes, no Trouble, +1 Stress"
    ann.hears(dice, choices)
    ann.is_on('button "Force 0')
    ann.page.keyboard.press("s")
    ann.hears(dice, choices)

    ann.presses('button "Force 1')
    ann.hears("Ann's Spot: 2 successes. Superior, +1 Stress, +2 Adrenaline", "Ann: Adrenaline 2", "Ann: Stress 1 of 8")
    ann.is_on('button "Roll…"')

    server.do("call_roll", who=server.characters[0], action="spot")
    ann.hears("Ann's Spot: throw 4 white")
    ann.is_on('button "Roll…"')
    ann.page.keyboard.press("g")
    ann.is_on('heading "Ann\'s Spot"')
    ann.presses('button "Back"', "Enter")
    ann.hears("Only the GM can cancel a roll that was called for")
