"""Non-player Survivors on either side, and Living groups. Numbered cases are the book's."""

import pytest

from adrenatray.core.contract.parts import Button, Form
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, BadInput
from adrenatray.core.views import pages
from adrenatray.core.views.notes import notes_view
from adrenatray.core.views.public_log import public_log
from tests.rigs.playing import Evening, english, parts_of, words_of

GM = Viewer("gm")


@pytest.fixture
def game():
    game = Evening()
    game.ann = game.survivor("Ann", gear=["Pistol"])
    game.bo = game.survivor("Bo", gear=["Fire Axe"])
    return game


def desk(game):
    return pages.desk(game.game, game.table, GM)


def shelves(game, viewer=GM):
    return english(notes_view(game.game, game.table, viewer, "").shelves)


def face(game, **levels):
    """Named enemies, whom every Survivor is quick enough to act before."""
    for name, level in levels.items():
        game.do("meet_person", name=name, level=level, side="enemy")
    while game.table.roll:
        game.roll(6)


def hp(game, name):
    group = game.state.fight.find_person(game.state.person_key(name))
    return (game.state.library.enemies[group.enemy].strength + group.extra_hp - group.wounds) if group.count else 0


def shares(game):
    fight = game.state.fight
    survivors = {game.sheet(who).name: fighter.turn.attacks for who, fighter in fight.fighters.items()}
    return survivors | {ally.called: ally.attacks for ally in fight.allies.values()}


def test_two_tough_enemies_attacks_are_shared_and_evaded(game):
    face(game, Kray="Tough", Moss="Tough")
    game.do("next_phase")
    assert "Round 1: Enemy Phase" in words_of(desk(game))
    game.do("share_attacks", who=game.ann, by=1)
    assert shares(game) == {"Ann": 3, "Bo": 1}
    game.claim(game.ann, "Evade")
    game.on_roll("adjust", field="helped", value=True)
    game.roll(6, 6, 6, 6)
    game.do("next_phase")
    assert [game.sheet(who).hp for who in (game.ann, game.bo)] == [4, 3]


def test_initiative_is_at_the_highest_resolve(game):
    game.do("edit", who=game.ann, field="proficiencies.combat", value=3)
    game.do("meet_person", name="Kray", level="Tough", side="enemy")
    game.do("meet_person", name="Boss", level="Formidable", side="enemy")
    assert game.table.roll_of(game.ann).wanted == {"ordinary": 3}
    game.roll(6)
    game.roll(2)
    assert [fighter.late for fighter in game.state.fight.fighters.values()] == [False, True]
    game.do("next_phase")
    assert sum(shares(game).values()) == 6


def test_shots_follow_speed_and_each_takes_1_hp(game):
    face(game, Boss="Formidable", Kray="Tough")
    game.do("claim", who=game.ann, pick=0)
    game.on_roll("adjust", field="more_dice", value=1)
    outcome = game.roll(6, 6, 6, 6)
    assert "4 hits: Kray down, Boss wounded" in outcome.lines
    assert hp(game, "Boss") == 2
    assert "Kray is out of the fight." in game.story
    assert "Half of the living are out" in words_of(desk(game))
    game.do("next_phase")
    assert sum(shares(game).values()) == 4


def test_the_noise_of_the_living_draws_walkers(game):
    game.survivor("Cy")
    game.survivor("Di")
    face(game, Kray="Dangerous", Moss="Dangerous")
    for who in (game.ann, game.bo):
        game.do("edit_turn", who=who, field="noisy", value=True)
    game.do("next_phase")
    game.do("next_phase")
    assert sum(game.table.roll.wanted.values()) == 4
    game.roll(1, 1, 4, 6)
    assert game.horde["Walker"] == 4


def test_an_ally_joins_every_fight_strikes_last_and_shares_the_attacks(game):
    game.do("meet_person", name="Ida", level="Formidable", side="ally")
    game.fight(Walker=4, Abomination=1)
    assert str(game.game.screens.standing(game.state, game.ann).incoming) == "2 attacks next"
    game.do("next_phase")
    assert "Ida attacks: Walker ×1 down" in game.log
    assert shares(game) == {"Ann": 2, "Bo": 2, "Ida": 2}
    game.do("share_attacks", who=game.state.person_key("Ida"), by=1)
    game.do("next_phase")
    assert "Ally: Ida, 1/4 HP" in words_of(game.game.screens.billboard(game.state))
    game.do("end_fight")
    game.fight(Walker=1)
    assert hp(game, "Ida") == 4
    game.do("next_phase")
    assert str(desk(game).situation.next_step.label) == "End the fight"


@pytest.mark.parametrize(
    ("level", "rulings", "expected"),
    [
        ("Harmless", {}, {"Ann": 3, "Bo": 3, "Ida": 0}),
        ("Formidable", {"ally_hits": 3}, {"Ann": 1, "Bo": 1, "Ida": 1}),
        ("Formidable", {"ally_hits": 0, "allies_are_attacked": False}, {"Ann": 3, "Bo": 3, "Ida": 0}),
    ],
)
def test_what_an_ally_does_is_a_ruling(game, level, rulings, expected):
    for field, value in rulings.items():
        game.do("set_ruling", field=field, value=value)
    game.fight(Walker=6)
    game.do("meet_person", name="Ida", level=level, side="ally")
    game.do("next_phase")
    assert shares(game) == expected


def test_an_ally_who_falls_is_told_of_and_stays_behind(game):
    game.do("meet_person", name="Ida", side="ally")
    game.do("add_item", who=game.bo, name="Molotov")
    game.fight(Walker=1)
    game.claim(game.bo, "Molotov")
    game.roll(6, 6)
    assert "Ida is out of the fight." in game.story
    game.do("end_fight")
    game.fight(Walker=1)
    assert game.state.fight.allies == {}


def test_hp_tapped_to_0_and_back_leaves_each_on_their_side(game):
    face(game, Kray="Harmless")
    game.do("meet_person", name="Ida", level="Harmless", side="ally")
    for name in ("Kray", "Ida"):
        game.do("set_person_hp", person=name, by=-1)
        assert hp(game, name) == 0
        game.do("set_person_hp", person=name, by=1)
        assert hp(game, name) == 1
    assert not game.state.fight.won
    assert game.state.people[game.state.person_key("Ida")].is_ally
    with pytest.raises(BadInput, match="HP stops at 1"):
        game.do("set_person_hp", person="Ida", value=2)
    with pytest.raises(BadInput, match="only one Kray"):
        game.do("count_enemies", group=game.state.person_key("Kray"), by=1)


def test_whoever_changes_sides_keeps_their_wounds_and_follows_their_record(game):
    face(game, Kray="Formidable")
    game.do("set_person_hp", person="Kray", by=-2)
    game.tap(desk(game).situation.parts, "Ally")
    assert hp(game, "Kray") == 2
    assert game.state.fight.won
    game.do("set_side", person="kray", side="enemy")
    game.do("write_person", person="Kray", name="Old Kray", level="Dangerous")
    assert [str(mob.label) for mob in game.game.screens.billboard(game.state).mobs] == ["Old Kray"]
    assert hp(game, "Old Kray") == 1
    game.do("write_person", person="Old Kray", name="Old Kray", level="Tough")
    assert game.state.fight.won


def test_a_mend_takes_a_villains_fall_back(game):
    face(game, Kray="Tough")
    game.attack(game.bo, 6, 6)
    game.on_roll("correct", index=0, face=2)
    assert hp(game, "Kray") == 1
    assert "Kray is out of the fight." not in game.story


def test_players_see_only_a_shared_name_and_description(game):
    secrets = {"motivation": "Revenge", "gear": "A flare gun", "special_rules": "Never flees"}
    game.do("write_person", name="Kray", description="Tall, and limps.", **secrets)
    game.do("write_note", title="The ferryman", kind="person")
    player = Viewer("player", own=(game.ann,))
    assert shelves(game, player) == {}
    assert [each.title for each in shelves(game)["People met"]] == ["The ferryman", "Kray"]
    game.tap(shelves(game)["People met"][1], "Share")
    [seen] = shelves(game, player)["People met"]
    assert seen.text == "Tall, and limps."
    game.do("set_side", person="Kray", side="enemy")
    public = words_of([pages.display(game.game, game.table), pages.phone(game.game, game.table, player), game.log])
    for secret in secrets.values():
        assert secret in words_of(desk(game))
        assert secret not in public


def test_a_note_on_a_person_becomes_their_record_when_the_gm_agrees(game):
    game.do("write_note", title="Ida", kind="person", text="A pharmacist.", secret=False)
    with pytest.raises(AskFirst, match="a note on Ida") as asked:
        game.do("meet_person", name="Ida", side="ally")
    game.do("meet_person", name="Ida", side="ally", **{asked.value.argument: True})
    [record] = shelves(game, Viewer("player"))["People met"]
    assert record.text.startswith("A pharmacist.")


def test_nothing_about_a_person_is_lost_or_muddled_unsaid(game):
    game.do("define", part="enemies", name="Warlord", entry={"speed": 3, "strength": 6, "living": True})
    face(game, Kray="warlord")
    for name, problem in (("kray", "already someone"), ("Ann", "already someone"), ("walker", "a kind of enemy")):
        with pytest.raises(BadInput, match=problem):
            game.do("write_person", name=name)
    with pytest.raises(BadInput, match="taken by a person"):
        game.do("define", part="enemies", name="Kray", entry={"speed": 1, "strength": 1})
    with pytest.raises(BadInput, match="Warlord is the Enemy Level of Kray"):
        game.do("undefine", part="enemies", name="Warlord")
    removal = parts_of(shelves(game)["People met"], Button)[-1]
    assert removal.asks == "Kray is in use: the fight. Remove it all the same?"
    game.do(removal.order.name, **removal.order.args)
    assert game.horde == {}


def test_a_rolled_group_is_explained_and_kept(game):
    game.do("roll_table", table="Living group")
    outcome = game.roll(1, 2, 2, 4, 6)
    assert outcome.headline == "Tiny, Unfriendly"
    [kept] = shelves(game, Viewer("player"))["Living groups"]
    assert kept.text.splitlines() == [
        "They fight first, and talk only afterwards.",
        "Size 1: Tiny",
        "Disposition 2: Unfriendly",
        "Morale 2: Low",
        "Leadership 4: Adequate",
        "Resources 6: Lavish",
    ]
    game.do("edit_living_group", group=kept.id, field="name", value="The Ferry")
    game.on_roll("correct", index=1, face=5)
    assert game.state.living_group(kept.id).name == "The Ferry"
    assert game.state.living_group(kept.id).ratings["disposition"] == 5


@pytest.mark.parametrize(("faces", "disposition"), [((6, 6, 6), 3), ((2,), 2)])
def test_an_effort_raises_disposition_by_1_at_most_and_keeps_a_secret(game, faces, disposition):
    game.do("add_living_group", name="The Ferry", ratings={"disposition": 2, "size": 3})
    assert sum(game.table.roll.wanted.values()) == 3
    game.roll(1, 1, 1)
    [form] = [each for each in parts_of(desk(game), Form) if each.order.name == "win_over"]
    [key] = form.parts[-1].options
    game.do("win_over", group=key, who=game.ann)
    game.roll(*faces)
    assert game.state.living_group(key).ratings["disposition"] == disposition
    assert "Ferry" not in words_of([entry for entry in game.entries if not entry.secret])
    assert shelves(game, Viewer("player")) == {}
    with pytest.raises(BadInput, match="already a group called The Ferry"):
        game.do("add_living_group", name="the ferry")


@pytest.mark.parametrize("ending", ["end_fight", "end_mission"])
def test_a_fights_news_ends_with_it(game, ending):
    game.do("meet_person", name="Ida", side="ally")
    game.fight(Walker=4)
    game.do("next_phase")
    assert "Ida attacks" in words_of(desk(game).banners)
    game.do(ending)
    assert game.table.banners == []


def test_players_read_who_was_hurt_in_a_phase_that_also_makes_the_story(game):
    game.do("meet_person", name="Ida", level="Harmless", side="ally")
    game.fight(Walker=6)
    game.do("next_phase")
    game.do("share_attacks", who=game.state.person_key("Ida"), by=1)
    game.do("next_phase")
    [newest] = public_log(game.game, game.entries[::-1], 1)
    assert english(newest.story) == ["Ida is out of the fight."]
    assert "Ann loses" in words_of(newest.lines)
