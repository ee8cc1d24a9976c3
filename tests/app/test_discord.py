"""The queue to Discord, and the address that is sent each event, against stand-ins on loopback."""

import asyncio
import html
import json
import logging
import re
import shutil
import threading
from contextlib import closing
from gettext import NullTranslations

import jinja2
import pytest
from markdown_it import MarkdownIt

from adrenatray.app import open_campaign
from adrenatray.app.online import discord as listener
from adrenatray.app.online import discord_text, event_posts
from adrenatray.app.online.outbox import FILE, OutboxFile
from adrenatray.app.online.webhook import Webhook
from adrenatray.core.errors import BadInput
from adrenatray.core.text.language import ENGLISH, Language
from adrenatray.core.text.message import verbatim
from adrenatray.core.views.recap import Recap
from tests.conftest import ROOT
from tests.rigs.discord import TOKEN, Discord, Recorder
from tests.rigs.following import listening
from tests.rigs.online import OnlineTable
from tests.rigs.server import until


@pytest.fixture
def discord():
    with closing(Discord()) as discord:
        yield discord
    assert discord.offences == []


@pytest.fixture
def table(own_data, discord, monkeypatch, caplog):
    monkeypatch.setattr(listener, "FIRST_RETRY_S", 0.01)
    caplog.set_level(logging.INFO)
    with closing(OnlineTable(own_data)) as table:
        table.throw(d20=[20])  # before it is turned on
        table.do("discord.connect", address=f" {discord.address}?thread_id=7\n")
        table.until_all_is_sent()
        assert len(discord.messages) == 1
        discord.messages.clear()
        yield table
    assert {request.query["thread_id"] for request in discord.requests} == {"7"}
    logged = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [record for record in logged if TOKEN in record.getMessage() or record.exc_info] == []


def results(table, discord):
    table.until_all_is_sent()
    return [re.search(r"^## (.*)", text, re.MULTILINE)[1] for text in discord.texts]


def post_the_recap(table):
    table.do("discord.post_recap", **json.loads(re.search(r'{"evening": \d+}', html.unescape(table.page("/recap")))[0]))


def test_a_posted_recap_follows_a_mend_a_secret_and_an_undo_but_not_later_play(table, discord):
    def recap():
        table.until_all_is_sent()
        return "".join(text for text in discord.texts if "an evening of" in text)

    table.do("discord.switch_rolls", value=False)
    table.do("create_character", name="Ann")
    table.do("roll", who=table.characters[0], notation="d20+100")
    roll = table.throw(d20=[17])
    post_the_recap(table)
    table.do("roll_for_the_gm")
    table.throw(d20=[1])
    assert "an evening of 2 rolls" in recap()
    assert "117" in recap()
    table.restart()
    table.do("correct", roll=roll, index=0, face=18)
    assert "118" in recap()
    table.do("hide", roll=roll, secret=True)
    assert "an evening of 2 rolls" in recap()
    assert "118" not in recap()
    table.do("undo")
    assert "118" in recap()
    while table.post("undo").is_success:
        pass
    assert recap() == ""


def test_a_post_that_is_on_its_way_when_the_table_stops_is_not_posted_again(table, discord, monkeypatch):
    is_waited_for = threading.Event()
    wait = asyncio.wait

    def patiently(tasks, timeout=None, **more):
        """However busy the machine is, no wait of the stop's runs out."""
        if timeout == listener.LAST_ANSWER_S:
            is_waited_for.set()
        return wait(tasks, timeout=timeout and 60, **more)

    monkeypatch.setattr(asyncio, "wait", patiently)
    stopping = threading.Thread(target=table.stop)
    with discord.stalling():
        asked = len(discord.requests)
        table.throw(d20=[7])
        until(lambda: len(discord.requests) > asked)
        stopping.start()
        until(lambda: is_waited_for.is_set() or not stopping.is_alive())
    stopping.join()
    table.start()
    assert results(table, discord) == ["7"]


def test_what_happens_while_a_post_is_on_its_way_catches_up_with_it(table, discord):
    with discord.stalling():
        asked = len(discord.requests)
        hidden = table.throw(d20=[1])
        until(lambda: len(discord.requests) > asked)
        mended = table.throw(d20=[2])
        never_seen = table.throw(d20=[13])
        table.throw(d20=[3])
        table.do("correct", roll=mended, index=0, face=12)
        for roll in (hidden, never_seen):
            table.do("hide", roll=roll, secret=True)
    assert results(table, discord) == ["12", "3"]
    assert [request.method for request in discord.requests[asked:]] == ["POST", "POST", "POST", "DELETE"]


def test_posts_outlast_a_change_of_campaign_and_the_demo_and_follow_a_restore(table, discord):
    first = table.name
    table.do("campaign.create", name="Second", game="free")
    table.do("campaign.open", name=first)
    discord.is_down = True
    roll = table.throw(d20=[1])
    table.do("campaign.open", name="Second")
    while table.table["serial"] < roll - 1:  # so that the next roll has the same id
        table.throw(d20=[19])
        table.do("undo")
    assert table.throw(d20=[2]) == roll
    demo = table.client()
    demo.base_url = table.gm.post("/api/demo").json()["go"].partition("/join")[0]
    assert "The demo sends nothing" in table.post("discord.connect", demo, address=discord.address).text
    table.post("roll_for_the_gm", demo).raise_for_status()
    table.post("throw", demo, thrown={"dice": [{"kind": "d20", "face": 9}]}).raise_for_status()
    until(lambda: "Discord cannot be reached" in table.page("/"))
    discord.is_down = False
    table.do("discord.test")
    table.until_all_is_sent()
    assert "Discord cannot be reached" not in table.page("/")
    discord.messages.popitem()
    assert results(table, discord) == ["1", "2"]

    table.do("campaign.restore", name="Second", backup=table.listed().backups[-1].id)
    assert results(table, discord) == ["1"]


def test_a_dead_webhook_is_left_alone_until_a_new_one_takes_up_its_queue(table, discord):
    discord.token = "another"
    table.throw(d20=[1])
    until(lambda: "posting has stopped" in table.page("/"))
    asked = len(discord.requests)
    table.restart()
    table.throw(d20=[2])
    assert "posting has stopped" in table.page("/")
    assert table.post("discord.test").status_code == 409
    assert len(discord.requests) == asked
    assert "does not know" in table.post("discord.connect", address=f"{discord.address}x?thread_id=7").text

    table.do("discord.connect", address=f"{discord.address}?thread_id=7")
    table.until_all_is_sent()
    discord.messages.popitem()  # the test
    assert results(table, discord) == ["1", "2"]
    assert "posting has stopped" not in table.page("/")
    table.do("discord.disconnect")
    assert "another" not in (table.data / "discord.json").read_text()


def test_no_refusal_blocks_the_queue_and_no_deleted_post_comes_back(table, discord):
    discord.uses_up_the_limit = True
    discord.next_answers += [(502, None), (400, {"message": "Invalid Form Body", "code": 50035})]
    table.throw(d20=[1])
    moderated = table.throw(d20=[2])
    kept = table.throw(d20=[3])
    assert results(table, discord) == ["2", "3"]
    assert "Invalid Form Body" in table.page("/")
    del discord.messages[min(discord.messages)]
    table.do("discord.switch_rolls", value=False)
    table.throw(d20=[4])
    table.do("correct", roll=moderated, index=0, face=12)
    table.do("correct", roll=kept, index=0, face=13)
    assert results(table, discord) == ["13"]


def test_a_long_pause_is_shown_and_outlasts_a_restart_but_not_its_webhook(table, discord):
    discord.limit_the_next(900)
    table.throw(d20=[1])
    until(lambda: "asked for a pause" in table.page("/online"))
    table.restart()
    table.do("discord.test")
    assert "2 messages are waiting" in table.page("/online")
    table.do("discord.discard")
    table.throw(d20=[2])
    with closing(Discord()) as another:
        table.do("discord.connect", address=another.address)
        table.until_all_is_sent()
        another.messages.popitem()  # the test
        assert results(table, another) == ["2"]
    assert discord.messages == {}


class Shouting(NullTranslations):
    def pgettext(self, context, message):
        return re.sub(r"{.*?}|([a-z])", lambda found: found[1].upper() if found[1] else found[0], message)

    def npgettext(self, context, one, many, count):
        return self.pgettext(context, one if count == 1 else many)


def test_posts_are_in_the_tables_language_with_its_own_names_and_events_in_english(table, discord, monkeypatch):
    monkeypatch.setattr(open_campaign, "language_called", lambda locale: Language("en_GB", Shouting()))
    table.do("table.rename", name="d20", to="*Fate*")
    with closing(Recorder()) as home:
        table.do("events.post_to", address=home.url)
        table.throw(d20=[17])
        until(lambda: home.requests)
    table.do("discord.test")
    post_the_recap(table)
    table.until_all_is_sent()
    roll, test, recap = discord.texts
    assert roll.splitlines() == ["**THROW**", "## 17", r"\*Fate\*: 17", "-# TYPED IN"]
    assert test.startswith("ADRENATRAY CAN POST HERE")
    assert "AN EVENING OF 2 ROLLS" in recap
    assert home.requests[0].payload["roll"]["title"] == "Throw"


def test_a_damaged_file_turns_it_off_with_a_notice(table, discord):
    table.stop()
    path = table.data / "discord.json"
    path.write_text(path.read_text()[:-9])
    table.start()
    assert "set-up was damaged" in table.page("/")
    assert TOKEN not in table.page("/") + table.page("/online")


def test_a_file_of_format_1_opens_whole(tmp_path):
    stored = ROOT / "tests" / "fixtures" / "discord-1.json"
    shutil.copy(stored, tmp_path / FILE)
    assert OutboxFile(tmp_path).read().model_dump(mode="json") == json.loads(stored.read_text()) | {"recaps": {}}


def test_only_discords_own_addresses_are_taken():
    """Nothing is sent."""
    for host in ("discord.com/api", "canary.discordapp.com/api/v9"):
        assert Webhook.at(f"<https://{host}/webhooks/1/a-b_c/>").url == "https://discord.com/api/v10/webhooks/1/a-b_c"
    for wrong in (
        "",
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example/api/webhooks/1/a",
        "https://discord.com/channels/1/2",
        "https://discord.com/api/webhooks/1",
    ):
        with pytest.raises(BadInput, match="Copy Webhook URL"):
            Webhook.at(wrong)


@pytest.mark.parametrize("typed", ["2d6*10*2", "_a_ ~~b~~ `c` \\", "# a", "> a", "- a", "1. a", "[a](b)", "<@1> <b>"])
def test_what_people_type_stays_text(typed):
    blocks = MarkdownIt("commonmark").enable("strikethrough").parse(discord_text.plain(typed))
    assert [block.type for block in blocks] == ["paragraph_open", "inline", "paragraph_close"]
    assert [(part.type, part.content) for part in blocks[1].children] == [("text", typed)]


def test_what_only_discord_reads_stays_text_too():
    """A link, an emoji's name and a spoiler."""
    assert discord_text.plain("http://a :skull: ||b|| at 9: c") == r"http\://a \:skull: \|\|b\|\| at 9: c"


def test_a_long_recap_is_split_and_says_what_it_leaves_out():
    story = [verbatim(f"{number} " + "🎲*" * 90) for number in range(100)]
    texts = discord_text.recap_texts(ENGLISH, "Fridays", Recap(0, 0, 100, [], story, [], []))
    assert len(texts) == discord_text.MOST_RECAP_MESSAGES
    assert max(len(text.encode("utf-16-le")) // 2 for text in texts) <= 2000
    told = "\n".join(texts).count("\n- ")
    assert texts[-1].endswith(f"and {100 - told} more lines")


def test_each_event_is_posted_and_the_manuals_lamp_flashes_on_trouble_alone(own_data, monkeypatch):
    monkeypatch.setattr(event_posts, "ANSWER_S", 60)  # for a busy machine
    manual = (ROOT / "docs" / "online.md").read_text("utf-8")
    condition = jinja2.Template(re.search(r'value_template: "(.*)"', manual)[1])
    with closing(Recorder()) as home, closing(OnlineTable(own_data, "chronicles")) as table:
        assert table.post("events.post_to", address="homeassistant.local:8123").status_code == 400
        table.do("events.post_to", address=f"{home.url}/api/webhook/a-long-secret")
        table.restart()
        who = table.survivor("Ann")
        with listening(table.gm) as events:
            for face, secret in ((6, False), (1, True), (1, False)):
                table.do("call_roll", who=who, action="spot", secret=secret)
                roll = table.throw(**{kind: [face] * count for kind, count in table.table["roll"]["wanted"].items()})
                if table.table["roll"]:
                    table.do("finish", roll=roll)
            until(lambda: len(home.requests) == 2)
            heard = [next(events)[1] for _ in range(2)]
            table.do("undo")
            heard.append(next(events)[1])
        table.do("events.test")
        until(lambda: "taken 4 events" in table.page("/online"))
        posted = [request.payload for request in home.requests]
        assert posted[:3] == heard
        assert [condition.render(trigger={"json": each}) for each in posted] == ["False", "True", "False", "True"]
        assert "a-long-secret" not in table.page("/online") + table.page("/api/state")

        home.answer = lambda request: (500, None, {})
        table.do("events.test")
        until(lambda: "refused, with status 500" in table.page("/online"))


def test_another_webhook_leaves_the_posting_of_rolls_off(table, discord):
    table.do("discord.switch_rolls", value=False)
    discord.token = f"{TOKEN}-other"
    table.do("discord.connect", address=f"{discord.address}?thread_id=7")
    table.throw(d20=[7])
    table.until_all_is_sent()
    [greeting] = discord.texts
    assert greeting.startswith("Adrenatray can post here")


def test_dice_with_symbols_are_posted_as_their_signs(table, discord):
    table.do("set_system", value="fate")
    table.do("roll_for_the_gm", name="Action")
    table.throw(d6=[1, 3, 5, 6])
    table.until_all_is_sent()
    assert "d6: −, □, +, +" in discord.texts[0].splitlines()
