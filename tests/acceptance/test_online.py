"""Real dice reach a stand-in Discord and a stand-in Foundry, which the tests start on loopback."""

import io
import json
import re
import shutil
import subprocess
import threading
import zipfile
from collections import Counter
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from playwright.sync_api import expect

from adrenatray.app.online import discord as listener
from tests.acceptance.test_any_game import PHOTO
from tests.conftest import ROOT, missing, tool
from tests.rigs.discord import TOKEN, Discord
from tests.rigs.online import OnlineTable
from tests.rigs.server import until

NAME = "@everyone *Ann* <b>"


@pytest.fixture
def table(own_data):
    with closing(OnlineTable(own_data)) as table:
        yield table


def photograph(table, real_dice):
    """For the open roll. Doubts are answered by the photo's label. Returns the roll's id, and the dice in the photo."""
    folder = real_dice / "mixed" / PHOTO[0]
    labels = map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines())
    label = next(label for label in labels if label["image"] == PHOTO[1])
    thrown = Counter(zip(label["kinds"], label["faces"], strict=True))
    roll = table.table["roll"]["id"]
    table.gm.post(f"/api/photo?roll={roll}", content=(folder / PHOTO[1]).read_bytes(), timeout=120).raise_for_status()
    while (open_roll := table.table["roll"]) and open_roll["id"] == roll:
        dice = open_roll["dice"]
        sure = Counter((die["kind"], die["face"]) for die in dice if not die["doubt"])
        kind, face = next((thrown - sure).elements())
        doubted = next(index for index, die in enumerate(dice) if die["doubt"])
        table.do("correct", roll=roll, index=doubted, kind=kind, face=face)
    return roll, thrown


def test_a_real_photo_reaches_discord_through_a_bad_evening(table, browse, real_dice, monkeypatch):
    monkeypatch.setattr(listener, "FIRST_RETRY_S", 0.05)
    with closing(Discord()) as discord:
        page = browse(f"{table.url}/online")
        page.get_by_label("The webhook's address").fill(discord.address)
        page.get_by_role("button", name="Connect and test").click()
        expect(page.locator("#discord-name")).to_have_text("Posting as Dice <tray>.")
        table.until_all_is_sent()
        assert discord.texts == ["Adrenatray can post here. This is a test from Any game."]
        discord.messages.clear()

        table.do("create_character", name=NAME)
        table.do("claim", who="c1")
        discord.limit_the_next(0.4)
        photographed, thrown = photograph(table, real_dice)
        total = sum(face or 10 for _, face in thrown.elements())
        table.until_all_is_sent()
        [(message_id, message)] = discord.messages.items()
        assert discord.next_answers == []
        lines = message.payload["content"].splitlines()
        assert lines[:2] == [r"**\@everyone \*Ann\* \<b\>'s Throw**", f"## {total}"]
        told = [
            (kind, int(face))
            for line in lines
            for kind, faces in re.findall(r"^(d\d+): (.*)", line)
            for face in faces.split(",")
        ]
        assert Counter(told) == thrown
        assert lines[-1] == "-# Read from a photo"
        picture = table.gm.get(f"/api/events/pictures/{photographed}").content
        assert list(message.files.values()) == [picture]
        assert Image.open(io.BytesIO(picture)).format == "JPEG"

        def gm_throws(face, secret=False):
            table.do("roll_for_the_gm", secret=secret)
            return table.throw(d20=[face])

        def results():
            table.until_all_is_sent()
            return [int(text.splitlines()[1].removeprefix("## ")) for text in discord.texts]

        discord.is_down = True
        regretted = gm_throws(11)
        gm_throws(13, secret=True)
        gm_throws(12)
        expect(page.locator("#discord-problem")).to_contain_text("Posts are kept")
        expect(page.locator("#discord-queue")).to_contain_text("2 messages are waiting")
        table.stop()
        discord.is_down = False
        table.start()
        assert results() == [total, 11, 12]

        table.do("undo")
        assert results() == [total, 11]
        table.do("hide", roll=regretted, secret=True)
        assert results() == [total]
        was = table.gm.get("/api/rolls.csv").text.splitlines()[1].split(",")[3].split()[0].partition(":")[2]
        face = 2 if was == "1" else 1
        table.do("correct", roll=photographed, index=0, face=face)
        assert results() == [total - (int(was) or 10) + face]
        edited = discord.messages[message_id]
        assert edited.method == "PATCH"
        assert list(edited.files.values()) == [picture]
        assert edited.payload["content"].endswith("Corrected")

        page.goto(f"{table.url}/recap")
        page.get_by_role("button", name="Post to Discord").click()
        expect(page.get_by_role("button", name="Update on Discord")).to_be_visible()
        table.do("discord.post_recap", **json.loads(page.locator("[data-do^=discord]").get_attribute("data-args")))
        table.until_all_is_sent()
        [_, recap] = discord.texts
        assert recap.startswith("## Any game: an evening of 1 roll\nBest roll: \\@everyone")

        assert discord.offences == []
        assert [each for each in discord.requests if "## 13" in each.payload.get("content", "")] == []
    export = zipfile.ZipFile(io.BytesIO(table.gm.get("/api/campaign").content))
    shown = [export.read(name).decode("latin-1") for name in export.namelist()]
    shown += [table.page(path) for path in ("/", "/online", "/help", "/phone", "/table", "/api/state")]
    assert [text for text in shown if TOKEN in text] == []


class Foundry:
    """The stand-in, on another origin than the table's, with the module as the pages offer it."""

    def __init__(self, table, page):
        self.table = table
        self.page = page
        self.label = page.locator("#adrenatray summary")
        self.warnings = page.locator("#notifications li")
        self.totals = page.locator("#chat .content")
        self.last_mark = page.locator("#chat li").last.locator("figcaption")

    def roll(self, formula, **options):
        self.page.evaluate("([formula, options]) => rollFromASheet(formula, options)", [formula, options])

    def answer(self, title, **faces):
        """Once the tray asks for just these dice."""
        self.until_asked(title, **{kind: len(each) for kind, each in faces.items()})
        return self.table.throw(**faces)

    def until_asked(self, title, **wanted):
        def is_asked():
            roll = self.table.table["roll"]
            return roll and (roll["title"], roll["wanted"]) == (title, wanted) and roll

        return until(is_asked)

    def until_nothing_is_asked(self):
        until(lambda: self.table.table["roll"] is None)


class _Quiet(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}

    def log_message(self, *_):
        pass


@pytest.fixture
def foundry(table, browse, tmp_path):
    table.do("create_character", name="Ann")
    page = browse(f"{table.url}/online")
    page.get_by_role("button", name="Set up Foundry").click()
    link = page.locator("#own-link").input_value()
    site = shutil.copytree(ROOT / "tests" / "rigs" / "foundry", tmp_path / "foundry")
    download = page.get_by_role("link", name="Download the module").get_attribute("href")
    zipfile.ZipFile(io.BytesIO(table.gm.get(download).content)).extractall(site / "modules")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        foundry = Foundry(table, page)
        expect(foundry.label).to_have_text("Adrenatray: not set up")
        foundry.label.click()
        page.get_by_label("The link").fill(f" {link} ")
        page.get_by_role("button", name="Connect").click()
        page.get_by_role("button", name="Use the tray for all my dice").click()
        expect(foundry.label).to_have_text("Adrenatray: connected")
        yield foundry
        server.shutdown()


def test_foundrys_rolls_wait_for_real_dice(table, foundry, real_dice):
    foundry.roll("2d20kh+5")
    roll = foundry.until_asked("2d20kh+5", d20=2)
    assert roll["who"] == "c1"
    expect(foundry.label).to_have_text("Adrenatray: throw 2d20")
    doubted = [{"kind": "d20", "face": 4}, {"kind": "d20", "face": 7, "doubt": "hard to read"}]
    table.do("throw", thrown={"dice": doubted})
    table.do("correct", roll=roll["id"], index=1, face=17)
    expect(foundry.totals).to_have_text(["22"])
    expect(foundry.last_mark).to_have_text("Real dice, typed in")

    foundry.roll("4d6x")
    foundry.answer("4d6x", d6=[6, 2, 3, 1])
    for face in (6, 5):
        foundry.answer("4d6x: one more", d6=[face])
    expect(foundry.totals).to_have_text(["22", "23"])

    # The second window is answered first, and both want a d6.
    foundry.roll("1d6r1 + 1d6[cold]")
    foundry.until_asked("1d6r1 + 1d6[cold]", d6=1)
    foundry.roll("1d6+100")
    until(lambda: table.table["queue"])
    foundry.answer("1d6r1 + 1d6[cold]", d6=[1])
    foundry.answer("1d6+100", d6=[5])
    foundry.answer("1d6r1 + 1d6[cold]", d6=[4])
    foundry.answer("1d6r1 + 1d6[cold]: one more", d6=[2])
    expect(foundry.totals).to_have_text(["22", "23", "105", "6"])

    foundry.roll("2d100 + 1d10")
    foundry.answer("2d100 + 1d10", d100=[0], d10=[0])
    foundry.answer("2d100 + 1d10", d100=[0], d10=[7])
    used = foundry.answer("2d100 + 1d10", d10=[0])
    expect(foundry.totals.last).to_have_text("117")
    expect(foundry.last_mark).to_have_text("Real dice, typed in")
    expect(foundry.warnings).to_have_count(0)
    table.do("correct", roll=used, index=0, face=9)
    expect(foundry.warnings).to_have_text([re.compile("was corrected at the tray to 9")])

    foundry.page.evaluate("game.settings.set('adrenatray', 'strays', true)")
    table.do("edit", who="c1", field="name", value=NAME)
    table.do("claim", who="c1")
    stray, thrown = photograph(table, real_dice)
    message = foundry.page.locator("#chat li").nth(5)
    expect(message.locator(".content")).to_have_text(str(sum(face or 10 for _, face in thrown.elements())))
    expect(message.locator("header")).to_have_text(f"{NAME}: Throw")
    expect(message.locator("img")).to_have_js_property("naturalWidth", 280)
    table.do("remove_die", roll=stray, index=0)
    expect(message.locator("header")).to_contain_text("(corrected)")
    table.do("hide", roll=stray, secret=True)
    expect(foundry.totals).to_have_count(5)


def test_a_sheets_roll_shows_its_photo_and_a_renewed_link_is_taken_up(table, foundry, real_dice):
    table.gm.post("/api/revoke", json={"what": "asking"}).raise_for_status()
    expect(foundry.label).to_have_text("Adrenatray: not connected")
    foundry.roll("4d6 + 3d8 + 3d10")
    foundry.label.click()
    foundry.page.get_by_label("The link").fill(f"{table.url}/api/requests?key={table.let_programs_ask()}")
    foundry.page.get_by_role("button", name="Connect").click()
    foundry.until_asked("4d6 + 3d8 + 3d10", d6=4, d8=3, d10=3)
    _, thrown = photograph(table, real_dice)
    expect(foundry.totals).to_have_text([str(sum(face or 10 for _, face in thrown.elements()))])
    expect(foundry.last_mark).to_have_text("Real dice")
    expect(foundry.page.locator("#chat img")).to_have_js_property("naturalWidth", 280)

    foundry.roll("1d20")
    table.do("virtual_throw", roll=foundry.until_asked("1d20", d20=1)["id"])
    expect(foundry.last_mark).to_have_text("Dice that were not really thrown: 1")

    # A long formula, with a die that no tray has, for a user whose default method is ours.
    foundry.page.evaluate("game.settings.set('core', 'diceConfiguration', {default: 'adrenatray'})")
    foundry.roll("1d3 + 1d8" + " + 1" * 60)
    assert until(lambda: table.table["roll"])["wanted"] == {"d8": 1}
    table.throw(d8=[8])
    expect(foundry.page.locator("#adrenatray")).to_contain_text("The tray reads no d3")
    foundry.page.get_by_role("button", name="Submit").click()
    expect(foundry.totals.last).to_have_text("71")
    expect(foundry.last_mark).to_have_text("Dice that were not really thrown: 1")


def test_foundry_makes_up_no_number_unnoticed_and_comes_back(table, foundry):
    page = foundry.page
    for button in ("Close", "Submit"):
        foundry.roll("2d8")
        foundry.until_asked("2d8", d8=2)
        page.get_by_role("button", name=button).click()
        expect(foundry.last_mark).to_have_text("Dice that were not really thrown: 2")
        foundry.until_nothing_is_asked()
    foundry.roll("1d20", allowInteractive=False)
    expect(foundry.warnings).to_contain_text(["made up numbers for 2d8", "made up numbers for 2d8", "without the tray"])
    expect(foundry.last_mark).to_have_text("Dice that were not really thrown: 1")

    page.evaluate("game.settings.set('core', 'rollMode', 'gmroll')")
    foundry.roll("1d12")
    expect(page.locator("#adrenatray")).to_contain_text("private rolls")
    assert table.table["roll"] is None
    page.evaluate("game.settings.set('core', 'rollMode', 'publicroll')")
    page.get_by_role("button", name="Ask the tray now").click()
    table.do("cancel", roll=foundry.until_asked("1d12", d12=1)["id"])
    expect(page.locator("#adrenatray")).to_contain_text("no longer waiting for 1d12")
    page.get_by_role("button", name="Ask the tray now").click()
    foundry.until_asked("1d12", d12=1)

    table.stop()
    expect(foundry.label).to_have_text("Adrenatray: not connected")
    foundry.roll("1d4")
    expect(foundry.warnings.last).to_contain_text("not connected. 1d4 waits")
    table.start()
    foundry.answer("1d12", d12=[11])
    foundry.answer("1d4", d4=[2])
    expect(foundry.totals).to_have_text(["6", "6", "3", "11", "2"])

    page.evaluate("game.settings.set('adrenatray', 'strays', true)")
    address = page.url
    page.goto("about:blank")
    table.do("roll", who="c1", notation="d20+5")
    table.throw(d20=[14])
    table.gm.post("/api/requests", json={"ref": "foundry.u1.left-by-a-crash", "dice": {"d6": 1}}).raise_for_status()
    page.goto(address)
    expect(foundry.label).to_have_text("Adrenatray: connected")
    expect(foundry.totals.nth(5).locator("strong")).to_have_text("19")
    foundry.until_nothing_is_asked()
    expect(foundry.totals).to_have_count(6)

    table.do("campaign.create", name="Zombies", game="board")
    foundry.roll("1d20")
    expect(page.locator("#adrenatray")).to_contain_text("is played without a d20")


def test_a_private_roll_reaches_the_tray_only_when_its_own_warning_is_answered(table, foundry):
    page = foundry.page
    help_text = page.locator("#adrenatray p")
    ask = page.get_by_role("button", name="Ask the tray now")
    foundry.roll("1d12")
    table.do("cancel", roll=foundry.until_asked("1d12", d12=1)["id"])
    expect(help_text).to_contain_text("no longer waiting for 1d12")
    page.evaluate("game.settings.set('core', 'rollMode', 'gmroll')")
    foundry.roll("1d8", whisper=["gm"])
    page.wait_for_function("document.querySelectorAll('#windows section').length == 2")
    ask.click()
    expect(help_text).to_contain_text("private rolls")  # the first may end in the private chat too
    ask.click()
    foundry.answer("1d12", d12=[11])
    expect(foundry.totals).to_have_text(["11"])
    expect(help_text).to_contain_text("private rolls")
    assert table.table["roll"] is None
    ask.click()
    foundry.answer("1d8", d8=[5])
    expect(foundry.totals).to_have_text(["11", "5"])
    expect(foundry.last_mark).to_be_visible()
    expect(foundry.warnings).to_have_count(0)

    page.evaluate("game.settings.set('core', 'rollMode', 'publicroll')")
    foundry.roll("1d20", whisper=["gm"])  # as its own dialog can say
    foundry.answer("1d20", d20=[9])
    expect(foundry.warnings).to_have_text([re.compile("private here, but the tray has shown it")])


def test_the_module_fits_foundrys_published_types_and_the_check_can_fail(tmp_path):
    checkers = ROOT / ".tools" / "foundry" / "node_modules"
    if not (checkers / "typescript").is_dir():
        missing("TypeScript and Foundry's types are not installed")
    folder = shutil.copytree(ROOT / ".ci" / "foundry", tmp_path / "check")
    module = shutil.copytree(ROOT / "integrations" / "foundry", folder / "module")
    (module / "wrong.js").write_text('[...Roll.RESOLVERS.values()][0].registerResult("ours", 20, 17);')
    config = json.loads((folder / "tsconfig.json").read_text())
    config["files"] = [
        str(checkers.resolve() / "@league-of-foundry-developers/foundry-vtt-types/src/index-lenient.d.mts")
    ]
    (folder / "tsconfig.json").write_text(json.dumps(config))
    said = subprocess.run([tool("node"), checkers / "typescript/bin/tsc"], cwd=folder, capture_output=True, text=True)
    assert [line.partition("(")[0] for line in said.stdout.splitlines()] == ["module/wrong.js"], said.stdout
