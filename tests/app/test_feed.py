"""However a game is played, a program that follows the feed knows exactly the public rolls that stand."""

import contextlib
import random
import uuid

import pytest

from adrenatray.app.games import GAMES
from adrenatray.core.errors import BadInput
from adrenatray.core.history.past import News
from tests.rigs import moves
from tests.rigs.any_order import new_campaign


def meddle(chance, campaign):
    finished = [entry.roll for entry in campaign.journal.timeline.with_rolls()][-3:]
    once = uuid.uuid4().hex
    luck = chance.random()
    if luck < 0.12:
        campaign.undo(once, back_to=chance.choice(campaign.journal.steps(3) or [None]).id)
    elif luck < 0.2:
        campaign.redo(once)
    elif luck < 0.26 and finished:
        roll = chance.choice(finished)
        campaign.submit(once, "hide", {"roll": roll.id, "secret": not roll.secret, "agree": True})
    elif luck < 0.34 and finished:
        mend = {"roll": chance.choice(finished).id, "index": 0, "face": chance.randint(1, 4), "agree": True}
        campaign.submit(once, "correct", mend)
    else:
        campaign.submit(once, *moves.any_move(chance, campaign.game, campaign.table)[1])


@pytest.mark.parametrize("key", GAMES)
def test_a_listener_keeps_up(tmp_path, key):
    chance = random.Random(3)
    known, read, heard = {}, 0, set()
    with contextlib.closing(new_campaign(tmp_path, key)) as campaign:
        for _ in range(250):
            with contextlib.suppress(BadInput):
                meddle(chance, campaign)
            for entry in campaign.journal.feed.after(read):
                assert (entry.roll_id in known) == (entry.news is not News.ROLL)
                known[entry.roll_id] = entry.roll
                if entry.news is News.UNDONE:
                    del known[entry.roll_id]
                read = entry.number
                heard.add(entry.news)
            standing = [entry.roll for entry in campaign.journal.timeline.with_rolls()]
            assert known == {roll.id: roll for roll in standing if not roll.secret}
    assert heard == set(News)
