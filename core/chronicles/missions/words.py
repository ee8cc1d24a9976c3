from adrenatray.core.text.message import Phrase, Phrases


class Say(Phrases, subject="chronicles.missions"):
    # running.py
    mission = Phrase("Mission")
    is_under_way = Phrase("{mission} is under way: end that Mission first")
    the_start_of = Phrase("the start of {name}")
    the_mission = Phrase("The Mission: {name}.")
    going_on_to = Phrase("going on to {name}")
    saved_fight = Phrase("saved fight")
    starting = Phrase("starting {fight}")
    horde = Phrase("Horde")
    objective_noun = Phrase("Objective")
    is_done_already = Phrase("{name} is done already")
    plus_xp_and_adrenaline_each = Phrase("+{xp} XP and +{boost} Adrenaline each")
    the_objective = Phrase("the Objective {name}")
    objective_told = Phrase("Objective: {name}.")
    loot_in_that_scene = Phrase("loot in that scene")
    has_been_handed_out = Phrase("The {item} has been handed out")
    handing_out_the = Phrase("handing out the {item}")
    no_prepared_mission_is_under_way = Phrase("No prepared Mission is under way")
    that_scene_is_not = Phrase("That scene is not in this Mission")
    threat_level = Phrase("Threat Level {threat}")

    # writing.py
    removing = Phrase("removing {mission}")
    mission_keeps_at_least_one_scene = Phrase("A Mission keeps at least one scene")
    party_is_there = Phrase("The party is in {name}: go on to another scene first")
    removing_the_scene = Phrase("removing the scene {name}")
    that_is_no_longer_in_scene = Phrase("That is no longer in the scene")
    there_is_already_mission_called = Phrase(
        "There is already a Mission called {mission}: rename or remove that one first"
    )
    adding_the_mission = Phrase("adding the Mission {mission}")
    enemy = Phrase("enemy")
    a_change_to = Phrase("a change to {mission}")
