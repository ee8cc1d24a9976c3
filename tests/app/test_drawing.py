"""Pages are put together from pieces that are kept. None may be stale, and a step pays only for those it changes."""

import random
import re
import time
import uuid
from contextlib import closing, suppress

import pytest

from adrenatray.app.games import GAMES
from adrenatray.core.contract import remembering
from adrenatray.core.contract.commands import Order
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import BadInput
from adrenatray.core.notebook import Diary
from adrenatray.core.text.language import ENGLISH
from adrenatray.core.text.languages import language_called
from adrenatray.core.views import cards
from adrenatray.web.fragments import Fragments
from adrenatray.web.pages import PAGES
from adrenatray.web.pages.visit import Address
from benchmark import history
from tests.app.test_cost import calls_in
from tests.rigs import moves
from tests.rigs.any_order import new_campaign
from tests.rigs.drawing import views_of

_MOVES = 24
_AMONG_THEM = {5: Order("write_note", {"title": "The dam"}), 6: Order("undo", {}), 7: Order("redo", {})}


class Drawn:
    def __init__(self, folder, game="chronicles"):
        self.campaign = new_campaign(folder, game)
        self.views = views_of(self.campaign, folder)

    def close(self):
        self.campaign.close()

    def do(self, name, /, **args):
        if name in ("undo", "redo"):
            getattr(self.campaign, name)(uuid.uuid4().hex)
        else:
            history.do(self.campaign, name, **args)

    def forget(self):
        self.views._fragments.forget()
        self.campaign.table = self.campaign.game.load(self.campaign.journal.replay())

    def page(self, page, viewer=moves.GM, who=""):
        return self.views.live(viewer, Address(page, who))

    def pages_of_play(self):
        phones = [self.page("phone", who=who) for who in list(self.campaign.gauges)[:2]]
        return [self.page("gm"), self.page("table"), *phones]


def remember_nothing(monkeypatch):
    monkeypatch.setattr(remembering, "_is_same", lambda one, other: False)
    monkeypatch.setattr(cards, "_laid_out", cards._laid_out.__wrapped__)


@pytest.mark.parametrize("game", GAMES)
def test_pages_are_as_they_would_be_drawn_afresh(tmp_path, monkeypatch, game):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)

    def evening(is_forgetful):
        chance = random.Random(1)
        drawn = []
        with closing(Drawn(tmp_path / str(is_forgetful), game)) as table:
            for number in range(_MOVES):
                _, move = moves.any_move(chance, table.campaign.game, table.campaign.table)
                move = _AMONG_THEM.get(number, move)
                with suppress(BadInput):
                    table.do(move.name, **move.args)
                if is_forgetful:
                    table.forget()
                drawn += [*table.pages_of_play(), table.page("notes")]
        return drawn

    kept = evening(is_forgetful=False)
    remember_nothing(monkeypatch)
    afresh = evening(is_forgetful=True)
    assert len(set(kept)) > _MOVES
    assert [at for at, html in enumerate(kept) if html != afresh[at]] == []


@pytest.fixture
def table(tmp_path):
    with closing(Drawn(tmp_path)) as table:
        yield table


_PICTURE = "0" * 20
_CHANGES_TO_MENUS = [
    Order("edit", {"who": "s1", "field": "name", "value": "Ann"}),
    Order("set_absent", {"who": "s4"}),
    Order("write_person", {"name": "Ida"}),
    Order("set_picture", {"subject": "person:Ida", "picture": _PICTURE}),
    Order("show_picture", {"picture": _PICTURE}),
    Order("set_side", {"person": "Ida", "side": "enemy"}),
    Order("set_side", {"person": "Ida", "side": "ally"}),
    Order("import_library", {"text": "[enemies.Bloater]\nspeed = 1\nstrength = 2\n[tables.Weather]\n1 = 'Rain'"}),
    Order("import_library", {"text": "[weapons.Pistol]\ndice = 7\naccuracy = 4\ndamage = 1"}),
    Order("end_fight", {}),
    Order("start_fight", {"against": "counted"}),
]


def test_remembered_menus_follow_all_that_they_show(table, monkeypatch):
    def pages():
        return [table.page("gm"), table.page("phone", who="s2"), table.page("phone")]

    table.do("edit", who="s1", field="hp", value=1)  # so that others are offered first aid for her, by name
    for change in _CHANGES_TO_MENUS:
        pages()
        table.do(change.name, **change.args)
        kept = pages()
        with monkeypatch.context() as patch:
            remember_nothing(patch)
            table.campaign.table = table.campaign.game.load(table.campaign.journal.state)
            assert kept == pages(), change


def test_a_new_portrait_is_drawn(table):
    assert "/api/portraits/s1" not in table.page("gm")
    table.campaign.portraits.set("s1", b"a face")
    assert "/api/portraits/s1" in table.page("gm")


def test_each_language_has_its_own_pieces_and_its_own_dial(table):
    def phone(language):
        return table.views.live(moves.GM, Address("phone", "s1"), language)

    table.do("claim", who="s1")
    renamed = ENGLISH.renaming({"Katana": "Daito"})
    assert "Daito" not in phone(ENGLISH)
    assert "Katana" not in re.sub(r"<[^>]*>", "", phone(renamed))


def test_a_step_draws_little_besides_what_it_changed(table):
    def cost_after(name, **args):
        table.do(name, **args)
        return calls_in(table.pages_of_play)

    table.pages_of_play()
    table.forget()
    afresh = calls_in(table.pages_of_play)
    assert cost_after("set_gauge", who="s4", by=1) < afresh / 2
    assert cost_after("write_note", title="The dam") < afresh / 4


def test_only_the_changed_part_of_a_piece_is_drawn_again():
    fragments = Fragments()
    drawn = []
    button = fragments.in_place(lambda label: drawn.append(label) or label)
    menu = fragments.once(lambda name, labels: " ".join(map(button, labels)))

    fragments.page("gm", ENGLISH, lambda: menu("moves", ["Aim", "Lead Ann", "Rest"]))
    drawn.clear()
    assert fragments.page("phone", ENGLISH, lambda: menu("moves", ["Aim", "Lead Bo", "Rest"])) == "Aim Lead Bo Rest"
    assert drawn == ["Lead Bo"]


def test_the_pages_of_play_cost_no_more_in_a_full_campaign(table):
    def cost():
        for by in (1, -1):
            table.pages_of_play()
            table.do("set_gauge", who="s2", by=by)
        return calls_in(table.pages_of_play)

    for _ in range(12):  # as many as the GM's log shows
        history.make_a_roll(table.campaign)
    at_first = cost()
    history.fill(table.campaign, share=0.2)
    assert cost() < at_first * 1.2


def test_a_page_is_drawn_once_for_all_who_see_the_same():
    ann, anns_tablet, bo = (
        Viewer("player", "1", ("s1",)),
        Viewer("player", "2", ("s1",)),
        Viewer("player", "3", ("s2",)),
    )

    def kinds(page):
        return len({PAGES[page].kind_of(viewer) for viewer in (moves.GM, ann, anns_tablet, bo)})

    assert [kinds(page) for page in ("table", "history", "phone")] == [1, 2, 3]


def test_what_is_sent_back_stays_as_typed_though_it_is_a_name_that_the_rules_give(table):
    french = language_called("fr")
    table.views._host.keeping.write_diary("s1", Diary(background="Start"))

    assert ">Start</textarea>" in table.views.live(moves.GM, Address("sheet", "s1"), french)
    assert 'data-show="Infected 2"' in table.views.shell(moves.GM, Address("notes", show="Infected 2"), None, french)
