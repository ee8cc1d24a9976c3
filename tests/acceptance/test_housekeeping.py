"""Campaigns are made, renamed, copied, lost and restored in any order, with phones seated."""

import re
import shutil
import tempfile
from dataclasses import dataclass, field
from itertools import count, cycle
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from adrenatray.app.hosting.campaigns import status_of
from adrenatray.app.storage.backups import back_up
from adrenatray.app.storage.shelf import Shelf
from tests.rigs.in_process import InProcess

NAMES = st.sampled_from(["fridays", "Fridays 2", "fridays-2", "last year"])  # few, so that they are used again
PICKS = st.integers(0, 99)
MOST_SURVIVORS = 12
MOST_OWN_MADE = 4


@dataclass
class Expected:
    party: list = field(default_factory=list)
    acknowledged: set = field(default_factory=set)  # every character who has ever been added
    seats: dict = field(default_factory=dict)  # the phone of each
    is_deleted: bool = False


class Housekeeping(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.table = InProcess(Path(self.folder.name), campaign="fridays")
        self.shelf = Shelf(self.table.data)
        self.phones = [self.table.phone(), self.table.phone()]
        self.open = self.table.listed().id
        self.campaigns = {self.open: Expected()}
        self.numbers = count(1)
        self.turns = cycle(range(len(self.phones)))

    def teardown(self):
        self.table.close()
        self.folder.cleanup()

    @property
    def now(self):
        return self.campaigns[self.open]

    def one_of(self, pick, is_deleted=False):
        ids = [key for key, each in self.campaigns.items() if each.is_deleted == is_deleted]
        return ids[pick % len(ids)]

    def newcomer(self):
        [found] = [each.id for each in self.shelf.campaigns() if each.id not in self.campaigns]
        return found

    def own(self, phone):
        return [name for name in self.now.party if self.now.seats.get(name) == phone]

    @initialize()
    def sit_down(self):
        self.a_player_makes_a_character()

    @rule()
    def a_player_makes_a_character(self):
        if len(self.now.party) == MOST_SURVIVORS:
            return
        phone = next(self.turns)
        name = f"Survivor {next(self.numbers)}"
        if len(self.own(phone)) < MOST_OWN_MADE:
            self.phones[phone].post("/api/characters", json={"name": name, "archetype": "Clerk"}).raise_for_status()
            self.now.seats[name] = phone
        else:
            self.table.survivor(name)
        self.now.party.append(name)
        self.now.acknowledged.add(name)

    @rule(name=NAMES)
    def create(self, name):
        answer = self.table.post("campaign.create", name=name, game="chronicles")
        if answer.is_error:
            assert "already a campaign" in answer.text
            return
        self.open = self.newcomer()
        self.campaigns[self.open] = Expected()
        self.a_player_makes_a_character()

    @rule(pick=PICKS, name=NAMES)
    def rename(self, pick, name):
        answer = self.table.post("campaign.rename", name=self.one_of(pick), to=name)
        if answer.is_error:
            assert "already a campaign" in answer.text
        else:
            assert self.shelf.listing(name).id == self.one_of(pick)

    @rule(pick=PICKS, by_name=st.booleans())
    def switch(self, pick, by_name):
        self.open = self.one_of(pick)
        self.table.do("campaign.open", name=self.shelf.listing(self.open).name if by_name else self.open)

    @rule(pick=PICKS)
    def delete(self, pick):
        chosen = self.one_of(pick)
        answer = self.table.post("campaign.delete", name=chosen)
        assert answer.status_code == (409 if chosen == self.open else 200)
        self.campaigns[chosen].is_deleted = answer.is_success

    @precondition(lambda self: any(each.is_deleted for each in self.campaigns.values()))
    @rule(pick=PICKS)
    def bring_back(self, pick):
        chosen = self.one_of(pick, is_deleted=True)
        self.table.do("campaign.bring_back", name=chosen)
        self.campaigns[chosen].is_deleted = False

    @rule()
    def back_up(self):
        back_up(self.table.journal(self.open))

    @rule(pick=PICKS, which=PICKS)
    def restore_any_campaign(self, pick, which):
        self.restore(self.one_of(pick), which)

    @rule(which=PICKS)
    def restore_the_open_one_and_play_on(self, which):
        self.restore(self.open, which)
        self.the_open_campaign_and_its_seats_are_as_expected()
        self.a_player_makes_a_character()

    def restore(self, chosen, which):
        listed = self.table.listed(chosen)
        offered = [each for each in (*listed.backups, *listed.replaced) if each.holds]
        if not offered:
            return
        backup = offered[which % len(offered)]
        answer = self.table.post("campaign.restore", name=chosen, backup=backup.id)
        if answer.is_error:
            assert "made way for a newer one" in answer.text  # the automatic backup came in between
            return
        self.campaigns[chosen].party = list(backup.holds.party)

    @rule()
    def export_and_import(self):
        exported = self.table.gm.get("/api/campaign").content
        self.table.gm.post("/api/campaign", content=exported).raise_for_status()
        self.campaigns[self.newcomer()] = Expected(list(self.now.party), set(self.now.party))

    @rule()
    def copy_the_folder_and_open_the_copy(self):
        folder = self.table.journal(self.open).parent
        self.table.stop()
        shutil.copytree(folder, folder.with_name(f"copy {next(self.numbers)}"))
        self.table.start()
        self.the_open_campaign_and_its_seats_are_as_expected()
        party = self.now.party
        self.table.do("campaign.open", name=self.newcomer())
        self.open = self.newcomer()
        self.campaigns[self.open] = Expected(list(party), set(party))

    @rule(journal_is_lost=st.booleans())
    def restart(self, journal_is_lost):
        journal = self.table.journal(self.open)
        self.table.stop()
        if journal_is_lost:
            journal.unlink()
        self.table.start()
        if journal_is_lost:
            self.table.recover()

    @rule()
    def delete_the_journal_during_play(self):
        self.table.journal(self.open).unlink()
        self.table.gm.get("/api/campaign").raise_for_status()

    @invariant()
    def the_open_campaign_and_its_seats_are_as_expected(self):
        assert self.table.listed().id == self.open
        survivors = self.table.state["survivors"]
        assert [each["name"] for each in survivors.values()] == self.now.party
        for number, phone in enumerate(self.phones):
            played = set(re.findall(r"/sheet\?who=(\w+)", phone.get("/phone").text))
            assert {survivors[who]["name"] for who in played} == set(self.own(number))

    @invariant()
    def all_acknowledged_play_can_be_reached_from_the_campaigns_page(self):
        deleted = self.shelf.deleted()
        listed = {each.id: status_of(each) for each in (*self.shelf.campaigns(), *deleted)}
        assert listed.keys() == self.campaigns.keys()
        assert {each.id for each in deleted} == {key for key, each in self.campaigns.items() if each.is_deleted}
        for key, expected in self.campaigns.items():
            assert listed[key].holds.party == expected.party
            set_aside = {name for each in listed[key].replaced if each.holds for name in each.holds.party}
            assert expected.acknowledged <= {*expected.party, *set_aside}


Housekeeping.TestCase.settings = settings(
    max_examples=8, stateful_step_count=25, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
)
TestHousekeeping = Housekeeping.TestCase
