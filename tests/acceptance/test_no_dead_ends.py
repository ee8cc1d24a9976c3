"""Every page says where it is, and leads on."""

import asyncio
import re
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect

from adrenatray.web import waiting_screens
from adrenatray.web.pages import PAGES
from tests.rigs.in_process import InProcess
from tests.rigs.phone_app import PhoneApp
from tests.rigs.server import until
from tests.rigs.tabletop import Tabletop

AS_A_BROWSER = {"accept": "text/html,*/*"}


@pytest.fixture
def table(own_data):
    with closing(InProcess(own_data, campaign="fridays")) as table:
        yield table


@pytest.fixture
def stranger(launch):
    with launch("chromium").new_page() as page:
        yield page


def test_open_pages_wait_during_recovery_and_come_back_by_themselves(table, browse, stranger):
    table.survivor("Ann")
    display = browse(f"{table.url}/join/{table.keys.display}")
    journal = table.journal()
    table.stop()
    journal.unlink()
    table.start()
    expect(display.locator("#waiting")).to_contain_text("the GM is seeing to it")
    stranger.goto(f"{table.url}/join/{table.keys.player}")
    expect(stranger.locator("#waiting")).to_be_visible()
    assert "Choose how to go on" in table.gm.get("/campaigns").text
    assert "will not open" in table.gm.get("/api/state").json()["error"]
    assert "will not open" in table.client().post("/join", follow_redirects=True).text
    table.recover()
    expect(display.locator("main[data-page=table]")).to_contain_text("Ann")
    expect(stranger.locator("h1")).to_have_text("Who are you?")


def test_a_players_sheet_leads_back_to_play_after_a_change_of_campaign(table, browse):
    table.survivor("Ann")
    phone = browse(f"{table.url}/join/{table.keys.player}", 390, 800)
    phone.get_by_role("button", name="Ann").click()
    phone.get_by_role("link", name="Ann's sheet").click()
    phone.wait_for_selector("body[data-link=up] #identity")
    table.do("campaign.create", name="Mondays", game="chronicles")
    expect(phone.locator("#refusal")).to_contain_text("not one of yours in Mondays")
    phone.get_by_role("link", name="Back to play").click()
    expect(phone.locator("h1")).to_have_text("Who are you?")


def test_a_second_browser_on_the_gms_computer_can_sign_in_but_not_from_another_site(table, stranger):
    stranger.set_content(f'<form method="post" action="{table.url}/join"><button>Go</button></form>')
    stranger.get_by_role("button", name="Go").click()
    expect(stranger.locator("body")).to_contain_text("Requests from other sites are refused")
    assert stranger.context.cookies() == []

    assert stranger.goto(table.url).status == 403
    stranger.get_by_role("button", name="Sign in as the GM").click()
    expect(stranger.locator("#checklist")).to_be_visible()


def test_no_other_device_and_no_other_site_can_sign_in_that_way(own_data):
    async def from_a_phone(method, path):
        transport = httpx.ASGITransport(top._site, client=("192.168.1.9", 50000))
        async with httpx.AsyncClient(transport=transport, base_url="http://192.168.1.2") as client:
            return await client.request(method, path)

    with closing(Tabletop(own_data)) as top:
        page, refused = (
            asyncio.run_coroutine_threadsafe(from_a_phone(*request), top._loop).result(60)
            for request in (("GET", "/"), ("POST", "/join"))
        )
        assert "Sign in as the GM" not in page.text
        assert refused.status_code == 403
        assert not refused.cookies
        for headers in (
            {"origin": "http://table.example"},
            {"origin": "http://127.0.0.1:8000"},  # another program's page, on this computer
            {"origin": "http://table.example", "host": "table.example"},  # a name that was pointed here
            {"x-forwarded-for": "203.0.113.9"},
        ):
            refused = top.request("POST", "/join", "nobody", headers=headers)
            assert refused.status_code == 403, headers
            assert not refused.cookies


def test_what_a_browser_is_refused_is_a_page_with_a_way_on(table):
    for path in ("/nowhere", "/static/none.js", "/manual/none.md", "/rescue", "/join/old", "/api/missions/none"):
        answer = table.gm.get(path, headers=AS_A_BROWSER)
        assert answer.is_client_error
        assert "Back to play" in answer.text, path
    assert "error" in table.gm.get("/api/missions/none").json()
    assert "Use the address on the GM's Phones page" in table.gm.get("/", headers={"host": "table.example"}).text


def test_a_tv_opens_a_short_address_and_the_gm_confirms_its_code(table, browse, stranger):
    gm = browse(f"{table.url}/join/{table.keys.gm}")
    gm.get_by_role("link", name="Phones", exact=True).click()
    expect(gm.locator("#tv-address")).to_contain_text(f":{table.port}/tv")
    stranger.goto(f"{table.url}/tv")
    code = stranger.locator("#code").inner_text()
    onlooker = table.client()
    onlooker.get("/tv")
    assert onlooker.post("/api/tv", json={"code": code}).status_code == 403
    gm.get_by_role("button", name=f"Let in the screen that shows {code}").click()
    expect(stranger.locator("main[data-page=table]")).to_be_visible()
    assert stranger.goto(f"{table.url}/campaigns").status == 403
    assert onlooker.get("/tv", params={"ticket": code}).status_code == 200
    assert onlooker.get("/table").status_code == 403


def test_a_tvs_ticket_works_once_and_its_code_lapses(table, monkeypatch):
    def ask():
        page = table.client().get("/tv")
        return re.search(r">(\d{4})<", page.text)[1], page.headers["refresh"].partition("url=")[2]

    code, again = ask()
    table.gm.post("/api/tv", json={"code": code}).raise_for_status()
    assert table.client().get(again).status_code == 303
    assert table.client().get(again).status_code == 200
    code, _ = ask()
    assert 409 in [table.client().get("/tv").status_code for _ in range(8)]
    monkeypatch.setattr(waiting_screens, "_GONE_AFTER_S", 0)
    assert "No screen is showing that code" in table.gm.post("/api/tv", json={"code": code}).text
    assert table.client().get("/tv").status_code == 200


def test_every_page_of_the_demo_says_so_and_nothing_done_there_touches_the_table(table):
    gm = table.gm
    entrance = httpx.URL(gm.post("/api/demo").json()["go"])
    gm.get(entrance)
    pages = ["/", *(f"/{page}?who=s1" for page in PAGES if page != "gm"), "/manual/playing.md", "/nowhere"]
    for path in pages:
        html = gm.get(entrance.join(path)).text
        assert "This is the demo" in html, path
        assert f'<a href="{table.url}/">Back to your table</a>' in html, path
        assert "Stop Adrenatray" not in html, path
        assert "Import a campaign" not in html, path
        assert "This is the demo" not in gm.get(path).text, path
    exported = gm.get("/api/campaign").content
    assert "This is the demo" in gm.post(entrance.join("/api/campaign"), content=exported).json()["error"]
    gm.post(entrance.join("/api/revoke"), json={"what": "gm"}).raise_for_status()
    assert gm.get("/campaigns").status_code == 200
    assert gm.get(gm.post("/api/demo").json()["go"]).status_code == 303
    assert gm.post(entrance.join("/api/stop")).json() == {"go": f"{table.url}/"}
    assert table.name == "fridays"


def test_changing_game_on_the_checklist_says_that_it_starts_another_campaign(table, browse):
    table.survivor("Ann")
    gm = browse(f"{table.url}/join/{table.keys.gm}")
    asked = []
    gm.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    gm.get_by_role("button", name="Any game").click()
    expect(gm.locator("#top .campaign")).to_have_text("Any game")
    assert "starts another campaign" in asked[0]
    assert table.listed("fridays").holds.party == ["Ann"]


def test_help_and_the_checklist_tell_the_truth_about_a_stream(table):
    def help_says(words):
        return until(lambda: words in (html := table.gm.get("/help").text) and html)

    with closing(PhoneApp(password="hunter2", width=320, height=240)) as app:
        table.do("camera.choose", source=app.url.replace("hunter2", "hunter3"))
        help_says("refuses that user name or password.</b>")
        assert "refuses that user name or password" in table.gm.get("/").text.partition('id="chore-camera"')[2]
        table.do("camera.choose", source=app.url)
        html = help_says("is watching the tray")
        assert "No camera found" not in html
        assert re.search(r'id="chore-camera"\s+class="done"', html)
        assert "hunter" not in html
        table.do("camera.choose", source="")
