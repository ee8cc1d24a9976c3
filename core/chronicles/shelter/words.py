from adrenatray.core.text.message import Phrase, Phrases


class Say(Phrases, subject="chronicles.shelter"):
    # assault.py
    start_fight_first = Phrase("Start a fight first: its enemies are the ones who assault the Shelter")
    the_assaults_round = Phrase("the assault's round")
    alarm_gives_survivors_free_round = Phrase("The alarm gives the Survivors a free round")
    end_of_assault = Phrase("the end of the assault")
    assault_is_over = Phrase("The assault is over")
    damage_to_the = Phrase("Damage to the {asset}")
    destroyed = Phrase("Destroyed")
    intact = Phrase("Intact")
    shelter_is_lost = Phrase("The Shelter is lost")
    every_asset_is_destroyed = Phrase("Every Asset is destroyed, so the Shelter must be abandoned")
    takes_hp_left = Phrase("{kind} {number} takes {strength}: {hp} HP left")
    takes_broken_0_hp_left = Phrase("{kind} {number} takes {strength}: broken, 0 HP left")
    strength_gets_in_by = Phrase("{admitted} Strength gets in by {kind} {number}")

    # building.py
    survivors_have_no_shelter = Phrase("The Survivors have no Shelter")
    the_new_shelter = Phrase("the new Shelter")
    shelter_size = Phrase("Shelter size")
    the = Phrase("the {asset}")
    change_to_shelter = Phrase("a change to the Shelter")
    asset_in_shelter = Phrase("Asset in the Shelter")
    shelter_has_no_such = Phrase("The Shelter has no such {part}")
    losing_the = Phrase("losing the {asset}")
    openings = Phrase("Openings")
    shelter_asset = Phrase("Shelter Asset")
    with_shelter = Phrase("With a Shelter, a Supply Check decides who goes short")
    supply_check_roll = Phrase("Supply Check")
    size = Phrase("Size {size}")
    district = Phrase("district")
    one_alarm_is_enough = Phrase("The Shelter has one already, so roll again")
    shelter_is_founded = Phrase("The Survivors make {name} their Shelter.")

    # missions.py
    survivors_are_already_in_shelter_phase = Phrase("The Survivors are already in the Shelter Phase")
    end_of_mission = Phrase("the end of the Mission")
    mission_ends_xp_each = Phrase("The Mission ends: +{xp} XP each")
    mission_is_over = Phrase("The Mission is over.")
    with_no_shelter = Phrase("With no Shelter, everyone goes short of food, parts and medicine")
    mission_is_already_under_way = Phrase("A Mission is already under way")
    start_of_mission = Phrase("the start of the Mission")
    a_mission_begins = Phrase("A Mission begins")
    day_mission_begins = Phrase("Day {day}: a Mission begins.")
    everyone = Phrase("everyone")
    the_objective = Phrase("the Objective")
    plus_adrenaline_and_xp_for = Phrase("+{boost} Adrenaline and +{objective_xp} XP for {names}")
    objective_is_taken = Phrase("An Objective is taken.")
    the_boost = Phrase("the boost")
    plus_adrenaline_for = Phrase("+{boost} Adrenaline for {names}")
    plus_xp = Phrase("+{successes} XP")
    friendly_fire_of = Phrase("{name}'s Friendly Fire")
    damage_of = Phrase("{name}'s damage")

    # supplies.py
    everyone_rolls = Phrase("Everyone rolls {action}")
    is_running_low = Phrase("{supply} is running low")
    shelters_supplies_give_successes = Phrase(
        "The Shelter's supplies give {count} success", "The Shelter's supplies give {count} successes"
    )
    supply_check = Phrase("Supply Check, {action}")
    supply_check_supply = Phrase("Supply Check ({supply})")
    cannot_take_that_shortage = Phrase("{name} cannot take that shortage")
    shortage_of = Phrase("{name}'s shortage")
    will_have = Phrase("{name} will have: {hardship}")
    nobody_goes_short = Phrase("Supply Check: {successes} of {needed}, so nobody goes short")
    some_go_short = Phrase(
        "Supply Check: {successes} of {needed}, so {count} goes short",
        "Supply Check: {successes} of {needed}, so {count} go short",
    )
