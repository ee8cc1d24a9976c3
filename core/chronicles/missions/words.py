from adrenatray.core.text.message import Phrase, Phrases


class Say(Phrases, subject="chronicles.missions"):
    # running.py
    saved_fight = Phrase("saved fight")
    starting = Phrase("starting {fight}")
    prolonged_action = Phrase("Prolonged Action")
    is_going_on = Phrase("{name} is going on already")
    person = Phrase("person in that scene")
    meeting = Phrase("meeting {name}")
    survivors_meet = Phrase("The Survivors meet {name}.")
    horde = Phrase("Horde")
    objective_noun = Phrase("Objective")
    is_done_already = Phrase("{name} is done already")
    plus_xp_and_adrenaline_each = Phrase("+{xp} XP and +{boost} Adrenaline each")
    the_objective = Phrase("the Objective {name}")
    objective_told = Phrase("Objective: {name}.")
    loot_in_that_scene = Phrase("loot in that scene")
    has_been_handed_out = Phrase("The {item} has been handed out")
    handing_out_the = Phrase("handing out the {item}")
    threat_level = Phrase("Threat Level {threat}")

    # writing.py
    enemy = Phrase("enemy")
    enemy_level = Phrase("Enemy Level")
    keeping = Phrase("keeping {name} on Notes")
