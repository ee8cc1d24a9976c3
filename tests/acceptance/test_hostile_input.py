"""Hostile names, mangled files, and input past its limits."""

import io
import random
import zipfile

from playwright.sync_api import expect

from adrenatray.app.games import GAMES
from adrenatray.app.storage.shelf import Shelf
from adrenatray.web.pages import PAGES
from tests.conftest import ROOT
from tests.rigs.server import refusal, until
from tests.rigs.too_much import check_refusals, huge_campaign


def test_hostile_names_stay_text(start, browse):
    server = start("serve")
    names = ["<script>window.hit=1</script>", "\"'><img src=x onerror=window.hit=1>", "=SUM(A1)", "two\r\nlines"]
    for name in names:
        who = server.survivor(name)
        server.do("add_condition", who=who, name=name)
        server.do("add_item", who=who, name=name)
        server.do("define", part="enemies", name=name, entry={"speed": 1, "strength": 1})
        server.do("add_enemies", enemy=name)
        server.do("call_roll", who=who, action="spot", dl=6)
        assert "\n" not in server.gm.get(f"/api/characters/{who}").headers["content-disposition"]
    page = browse(server.url)
    expect(page.locator("#cast h2 a")).to_have_text([*names[:3], "two lines"])
    for name in PAGES:
        page.goto(f"{server.url}/{name.replace('gm', '')}?who={next(iter(server.state['survivors']))}")
        assert page.locator("main script, main img[src=x]").count() == 0
    rows = server.gm.get("/api/rolls.csv").text.splitlines()
    assert (len(rows), rows[3].split(",")[1]) == (5, "'=SUM(A1)")


def zipped(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_campaigns_are_exchanged_and_an_import_stays_in_its_folder(start, own_data, tmp_path):
    server = start("serve", "--campaign", "Friday/../Night")
    server.survivor("Ann")
    exported, before = server.gm.get("/api/campaign").content, server.table
    journal = zipfile.ZipFile(io.BytesIO(exported)).read("journal.sqlite")
    chance, bad = random.Random(1), [b"", b"not a zip", exported[:-40], zipped(**{"journal.sqlite": b"junk"})]
    bad += [
        zipped(**{"journal.sqlite": journal, name: b"x"})
        for name in ("../../out.txt", "pictures/../../out.txt", f"{tmp_path}/out.txt")
    ]
    assert [server.gm.post("/api/campaign", content=data).status_code for data in bad] == [400] * len(bad)
    assert (list(tmp_path.rglob("out.txt")), [each.folder.name for each in Shelf(own_data).campaigns()]) == (
        [],
        ["friday-night"],
    )

    server.gm.post("/api/campaign", content=exported).raise_for_status()
    server.do("campaign.create", name="Other", game="board")
    server.do("campaign.open", name="Friday/../Night 2")
    assert server.table == before
    for _ in range(60):
        spoiled = bytearray(chance.choice([journal, exported]))
        for _ in range(chance.choice([1, 8, 200])):
            spoiled[chance.randrange(len(spoiled))] = chance.randrange(256)
        data = zipped(**{"journal.sqlite": spoiled}) if len(spoiled) == len(journal) else bytes(spoiled)
        assert server.gm.post("/api/campaign", content=data).status_code in (200, 400)


def test_input_past_its_limit_is_refused(start):
    check_refusals(start("serve"), huge_campaign())


def test_mangled_character_and_data_files_never_crash(start):
    server, chance = start("serve"), random.Random(2)
    for key in GAMES:
        server.do("campaign.create", name=key, game=key)
        for name, args in GAMES[key].demo:
            server.do(name, **args)
        who = server.characters[0]
        files = {
            "import_character": server.gm.get(f"/api/characters/{who}").text.replace('name = "', 'name = "New ', 1)
        }
        if "import_library" in GAMES[key].commands.all:
            data = "systems/dnd5e.toml" if key == "free" else "library.toml"
            files["import_library"] = (ROOT / "core" / key / data).read_text("utf-8")
        for command, text in files.items():
            server.do(command, text=text)
            for _ in range(40):
                lines = text.splitlines()
                at = chance.randrange(len(lines))
                lines[at] = chance.choice(
                    ["", lines[at].partition("=")[0] + chance.choice(["= 5", '= "x"', "= [[1]]", "= {a = 1}", "= -9"])]
                )
                assert server.post(command, text="\n".join(lines)).status_code in (200, 400, 409)
        assert server.gm.get("/").status_code == 200


def test_a_settings_file_as_people_save_it(start, own_data):
    own_data.mkdir()
    (own_data / "settings.toml").write_bytes(
        "Picture_Megabytes = 7\r\n[Tray]\r\nCamera = 'Caméra'\r\n".encode("utf-8-sig")
    )
    server = start("serve")
    assert until(lambda: "Caméra is unplugged" in server.gm.get("/").text)
    server.stop()
    for content, cause in (
        (b"picture_megabytes = 'lots'", "picture megabytes"),
        ("campaign = 'é'".encode("cp1252"), "UTF-8"),
    ):
        (own_data / "settings.toml").write_bytes(content)
        assert cause in refusal("--port", 0)
