import pytest
import tomli_w

from adrenatray.core.chronicles.combat import horde
from adrenatray.core.chronicles.survivors import sheets
from adrenatray.core.errors import BadInput, NotAllowed
from tests.rigs.playing import Evening, english


@pytest.fixture
def game():
    game = Evening()
    game.ann, game.bo = game.survivor("Ann", gear=["Fire Axe"]), game.survivor("Bo", gear=["Shotgun"])
    return game


def test_every_archetype_makes_a_legal_survivor():
    game = Evening()
    for name, archetype in game.state.library.archetypes.items():
        who = game.add(name=name, archetype=name.upper())
        assert english(sheets.warnings(game.state, who)) == (
            [] if archetype.skills else ["No Skill yet for Blue, Yellow, Orange, Red"]
        )


def test_a_sheet_survives_export_and_import_as_people_save_it():
    game = Evening()
    who = game.add(name="Zoë", archetype="Kendoka", weapon="Katana")
    game.do("add_condition", who=who, name="Tired")
    before, text = game.sheet(who), tomli_w.dumps(game.game.sheet(game.state, who))
    typed = "\ufeff" + text.replace("\n", "\r\n").replace("muscle", "Muscle").replace("Katana", "KATANA").replace(
        "Destiny", "destiny"
    )
    for variant in (text, typed):
        other = Evening()
        assert other.sheet(other.add("import_character", text=variant)) == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name = ", "not valid TOML"),
        ('name = "A"', "attributes"),
        ('name = "A"\nNAME = "B"', "twice"),
        ("x" * 300_000, "200000"),
    ],
    ids=["broken", "incomplete", "ambiguous", "huge"],
)
def test_a_bad_sheet_names_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        Evening().do("import_character", text=text)


def test_custom_weapons_enemies_and_tables(game):
    text = '[Weapons]\nfire_pike = {Dice = 3, accuracy = 2, damage = 3}\n[tables]\nMood = {1 = "calm", 4 = "Weapons"}'
    game.do("import_library", text=text + "\n[enemies]\nWALKER = {speed = 2, strength = 3}")
    game.do("add_item", who=game.ann, name="Fire_Pike")
    game.do("move_item", who=game.ann, index=1, to="ready")
    game.fight(walker=2)
    game.attack(game.ann, 6, 6, 6)
    assert game.horde == {"Walker": 1}
    game.do("roll_table", table="mood")
    game.roll(5)
    assert game.roll(5, 6).headline == "Sniper Rifle"


def test_conditions_take_the_worst_unless_ruled_to_add_up(game):
    for name, severity in (("Tired", "hindering"), ("tired", "hindering"), ("Burned", "impairing")):
        game.do("add_condition", who=game.ann, name=name, severity=severity)
    for ruled, heads in ((False, 2), (True, 3)):
        game.do("set_ruling", field="conditions_add_up", value=ruled)
        game.claim(game.ann, "Spot")
        assert game.roll().faces.count(1) == heads
    game.on_roll("adjust", field="conditions", value=False)
    assert (game.outcome.alarm, game.outcome.faces) == ("", [2, 2, 2, 2])


def test_a_skill_unlocked_by_a_roll_does_not_change_it():
    for ruled, left in ((False, 4), (True, 3)):
        game = Evening()
        who = game.survivor(skills=["Hoard", "Reaper"], gear=["Katana"], adrenaline=6)
        game.do("set_ruling", field="skill_at_once", value=ruled)
        game.fight(Walker=5)
        game.attack(who, 6)
        assert game.horde == {"Walker": left}


def test_melee_hits_get_a_best_suggestion_that_can_be_changed(game):
    game.fight(opening=True, Walker=3, Brute=1, Runner=1)
    game.attack(game.ann, 6, 6)
    assert game.horde == {"Walker": 2, "Brute": 1}
    game.on_roll("adjust", field="targets", value={"Brute": 2})
    assert (game.horde, game.sheet(game.ann).adrenaline) == ({"Walker": 3, "Runner": 1}, 2)


def test_friendly_fire_is_one_tap_and_not_in_opening_shots(game):
    game.fight(opening=True, Walker=9)
    game.attack(game.bo, 6, 1, 1)
    assert (game.horde, game.state.decisions) == ({"Walker": 8}, {})
    game.do("next_phase")
    game.attack(game.bo, 6, 6, 1, 1, 1)
    game.answer("Ann")
    assert (game.horde, game.sheet(game.ann).hp) == ({"Walker": 7}, 3)


def test_a_dropped_or_empty_weapon_costs_an_action_before_the_next_attack(game):
    game.fight(Walker=9)
    game.attack(game.ann, 1)
    game.attack(game.ann, 6)
    assert game.log[-2:] == ["First: Pick Up", "Ann had no Action left for that"]


def test_a_molotov_burns_everyone_at_range_0(game):
    game.do("add_item", who=game.ann, name="molotov")
    game.fight(Walker=4, Abomination=2)
    game.claim(game.ann, "Molotov")
    game.roll(6, 1, 1)
    assert (game.horde, game.sheet(game.ann).hp, game.sheet(game.bo).hp) == ({"Abomination": 2}, 2, 3)
    game.do("explosion", damage=1)
    assert game.state.fight.won


def test_runners_attack_before_the_survivors_and_again_after(game):
    game.fight(Runner=2, Walker=1)
    assert game.state.fight.phase == "early"
    for _ in range(3):
        game.do("next_phase")
    assert game.sheet(game.ann).hp + game.sheet(game.bo).hp == 8 - 2 - 3


def test_the_zombie_phase_shares_evades_and_soaks(game):
    game.do("add_item", who=game.ann, name="Flak jacket")
    game.fight(Walker=6)
    game.do("next_phase")
    game.do("share_attacks", who=game.ann, by=1)
    game.dial(game.ann, "press")
    game.roll(6)
    game.do("next_phase")
    assert (game.sheet(game.ann).hp, game.sheet(game.ann).gear[1].hp, game.sheet(game.bo).hp) == (2, 0, 3)


@pytest.mark.parametrize(("face", "dead", "weeks"), [(6, False, []), (3, False, [3]), (1, True, [])])
def test_major_injuries(game, face, dead, weeks):
    game.do("edit", who=game.ann, field="hp", value=0)
    game.roll(face)
    assert (game.sheet(game.ann).dead, [injury.weeks for injury in game.sheet(game.ann).injuries]) == (dead, weeks)
    if weeks:
        game.answer("Grit")
        assert game.screen(game.ann).lines == ("Stress 0/6", "HP 0/3")


def test_one_left_unconscious_among_zombies_dies_after_the_next_round(game):
    game.fight(Walker=1)
    game.do("edit", who=game.ann, field="hp", value=0)
    game.roll(6)
    for dead in (False, True):
        game.do("next_phase")
        game.do("next_phase")
        assert game.sheet(game.ann).dead == dead


def test_noise_brings_a_wave(game):
    game.fight(Walker=2)
    game.attack(game.bo, 6)
    game.do("next_phase")
    game.do("next_phase")
    game.roll(1)
    game.roll(4)
    assert (game.horde, game.state.fight.phase, game.sheet(game.bo).adrenaline) == (
        {"Walker": 3, "Runner": 1},
        "early",
        1,
    )


@pytest.mark.parametrize(
    ("kind", "who", "left", "hp"),
    [
        ({"mutation": "berserker"}, "bo", {"Berserker Walker": 1}, 4),
        ({"mutation": "toxic"}, "ann", {}, 3),
        ({"mutation": "skinner"}, "ann", {"Crawler": 1}, 4),
        ({"add_ons": ["impervious"]}, "ann", {"Impervious Walker": 1}, 4),
        ({"add_ons": ["unbearable"]}, "ann", {"Unbearable Walker": 1}, 4),
        ({"add_ons": ["unbearable"]}, "bo", {}, 4),
        ({"extra_hp": 1}, "ann", {"Walker +1 HP": 1}, 4),
    ],
)
def test_mutations_and_add_ons_against_one_hit(game, kind, who, left, hp):
    game.do("add_enemies", enemy="Walker", **kind)
    game.do("next_phase")
    game.attack(getattr(game, who), 6)
    assert (game.horde, game.sheet(getattr(game, who)).hp) == (left, hp)


def test_seekers_fast_enemies_meat_shields_and_grabs(game):
    game.do("add_enemies", enemy="Walker", count=2)
    game.do("add_enemies", enemy="Walker", mutation="seeker")
    game.do("add_enemies", enemy="Ratz", add_ons=["meat shield", "very fast"])
    game.do("add_enemies", enemy="Crawler", add_ons=["grabbing"])
    assert (horde.attacks(game.state, early=True), horde.attacks(game.state)) == (3, 7)
    game.attack(game.bo, 6)
    assert "Ratz" not in " ".join(game.horde)
    game.do("next_phase")
    game.claim(game.ann, "Disengage")
    game.roll(6, 6, 6)
    game.roll()
    assert not game.state.away(game.ann)


def test_against_the_living_cool_decides_the_order_and_noise_draws_walkers(game):
    game.do("start_fight", against="living")
    game.roll(6)
    game.roll()
    game.do("add_enemies", enemy="Dangerous")
    game.attack(game.ann, 6)
    assert game.state.fight.horde["Dangerous"].wounds == 1
    game.do("next_phase")
    game.do("next_phase")
    assert game.state.fight.late_turn
    game.do("next_phase")
    game.roll(1)
    assert game.horde == {"Dangerous": 1, "Walker": 2}


def test_a_prolonged_action_adds_up_over_survivors(game):
    game.do("start_task", title="Barricade", action="tinker", target=3)
    for who in (game.ann, game.bo):
        game.dial(who, "press")
        outcome = game.roll(6, 6)
    assert ("Barricade 4 of 3: done, superior" in outcome.lines, game.state.tasks) == (True, {})


def test_an_opposed_action_forces_turn_by_turn(game):
    game.do("oppose", who=game.ann, action="stunt", other=game.bo)
    game.roll(4, 4)
    game.roll(6, 5)
    for who in (game.ann, game.bo, game.ann):
        assert game.table.roll.who == who
        game.on_roll("finish", choice=1)
    assert "A tie, 2 to 2" in game.log
    assert [(each.stress, each.adrenaline) for each in game.state.survivors.values()] == [(2, 2), (1, 2)]


def test_recovery_moves_and_their_daily_limits(game):
    for field, value in (("stress", 6), ("hp", 1)):
        game.do("edit", who=game.ann, field=field, value=value)
    game.do("set_gauge", who=game.ann, value=9)
    game.do("catch_a_break", who=game.ann)
    game.claim(game.bo, "Heal Ann")
    game.roll(6)
    game.claim(game.bo, "Hearten the group")
    game.roll(6, 6)
    ann = game.sheet(game.ann)
    assert (ann.stress, ann.adrenaline, ann.hp, game.sheet(game.bo).adrenaline) == (4, 9, 2, 3)
    assert not {"Heal Ann", "Hearten the group"} & set(game.claims(game.bo))
    game.do("rest")
    assert (game.sheet(game.ann).stress, game.sheet(game.ann).hp) == (2, 4)
    with pytest.raises(NotAllowed, match="once a day"):
        game.do("rest")
    with pytest.raises(NotAllowed, match="already Caught a Break"):
        game.do("catch_a_break", who=game.ann)
    game.do("new_day")
    game.do("catch_a_break", who=game.ann)
    assert game.sheet(game.ann).stress == 0


def test_travel_events_and_a_failed_camp(game):
    game.do("travel", who=game.ann, districts=["Downtown", "uptown"])
    game.roll(6, 6)
    game.roll(3, 6)
    for faces in ((), (6,)):
        game.answer("Bo")
        game.roll(*faces)
    assert ([each.name for each in game.sheet(game.bo).conditions], game.sheet(game.ann).xp) == (["Tired"], 1)
    game.do("camp", who=game.ann, threat=2)
    assert game.table.roll.wanted == {"ordinary": 3}
    game.roll()
    game.roll(1)
    assert game.horde == {"Walker": 6, "Runner": 1}


@pytest.mark.parametrize(
    ("args", "hp"),
    [
        ({"kind": "fall", "amount": 7}, 2),
        ({"kind": "fall", "amount": 8, "soft": True}, 3),
        ({"kind": "explosion", "amount": 2, "distance": 1}, 2),
    ],
)
def test_accidents(game, args, hp):
    game.do("accident", who=game.ann, **args)
    game.roll(6)
    assert (game.sheet(game.ann).hp, game.sheet(game.ann).conditions[0].severity) == (
        hp,
        "impairing" if hp < 3 else "hindering",
    )


def found_shelter(game):
    game.do("found_shelter")
    for faces in ((1, 4), (5,), (1, 1), (2, 4)):  # Size 2, a window, food supplies, an alarm
        game.roll(*faces)


def test_the_shelter_phase_and_a_failed_supply_check(game):
    found_shelter(game)
    game.do("boost")
    game.do("end_mission", xp=5)
    game.roll(1)
    game.roll(1, 1, 5)
    game.roll()
    game.answer("Bo")
    game.claim(game.ann, "Study")
    game.roll(6, 6)
    assert (game.sheet(game.ann).xp, game.sheet(game.ann).adrenaline, game.table.banners) == (12, 0, [])
    game.do("start_mission")
    game.do("rest")
    assert [condition.name for condition in game.sheet(game.bo).conditions] == ["Weakened"]


def test_without_a_shelter_everything_runs_short(game):
    game.do("end_mission")
    game.do("start_mission")
    game.do("edit", who=game.ann, field="hp", value=1)
    game.do("rest")
    game.fight(Walker=1)
    game.attack(game.ann, 1)
    assert (game.sheet(game.ann).hp, game.sheet(game.ann).gear[0].useless) == (2, True)


def test_an_assault(game):
    found_shelter(game)
    game.fight(Walker=14)
    for _ in range(3):
        game.do("assault_round")
    assert ([opening.hp for opening in game.state.shelter.openings], game.state.shelter.inside) == ([1, 0], 5)
    game.do("end_assault")
    game.roll(2, 1)
    game.roll(2, 2)
    assert game.state.shelter.assets == ["Alarm"]


def test_levels(game):
    game.do("edit", who=game.ann, field="xp", value=80)
    game.do("set_skills", who=game.ann, band="yellow", names=["Hoard"])
    with pytest.raises(NotAllowed, match="up to Advanced"):
        game.do("level_up", who=game.ann, proficiency="combat", skill="Reaper")
    for gains in ({"skill": "Lucky"}, {"favored": "fight"}, {"skill": "Reaper"}, {"attribute": "grit"}):
        game.do("level_up", who=game.ann, proficiency="combat", **gains)
    with pytest.raises(NotAllowed, match="no level due"):
        game.do("level_up", who=game.ann)
    game.do("set_gauge", who=game.ann, value=7)
    game.dial(game.ann, "turn", 1)
    game.dial(game.ann, "press")
    ann = game.sheet(game.ann)
    assert (ann.level, ann.proficiencies["combat"], ann.attributes["grit"], ann.picked) == (
        4,
        5,
        3,
        {"yellow": "Lucky"},
    )
