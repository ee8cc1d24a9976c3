from adrenatray.core.text.message import Phrase, Phrases


class Say(Phrases, subject="chronicles.world"):
    # accidents.py
    accident_of = Phrase("{name}'s accident")
    hold_breath = Phrase("Hold breath")
    size_of_is_1_to = Phrase("The size of {kind} is 1 to {largest}")
    dies_of_radiation = Phrase("{name} dies of radiation")
    risks_hp = Phrase("{name} risks {damage} HP: {kind}")
    action_against_kind = Phrase("{action} against {kind}")
    damage_of_gets_through = Phrase("{through} damage of {damage} gets through")
    breath_lasts_rounds = Phrase(
        "Breath lasts {count} round, then costs 1 HP a round", "Breath lasts {count} rounds, then costs 1 HP a round"
    )
    damage_of = Phrase("{name}'s damage")
    afflicted = Phrase("{name} is {condition} ({severity})")

    # own_data.py
    give_six_rows = Phrase('Give six rows, or start each with its lowest roll, as in "1 Nothing" and "5 A dog"')
    two_rows_start_with_same_roll = Phrase("Two rows start with the same roll")
    is_in_fight_end_that_first = Phrase("{name} is in the fight: end that first")
    is_being_rolled = Phrase("{name} is being rolled on: finish or cancel that first")
    the_stash = Phrase("the stash")
    is_a_plain_roll = Phrase("The name {name} is taken by a roll that is built in")
    the_shelter = Phrase("the Shelter")
    skill = Phrase("Skill")
    is_a_skill_of = Phrase("{name} is a Skill of the archetype {archetypes}: change or remove that first")
    is_a_district = Phrase("The name {name} is taken by a district")
    is_a_person = Phrase("The name {name} is taken by a person")
    is_the_level_of = Phrase("{name} is the Enemy Level of {people}: change that first")

    # people.py
    the_record_of = Phrase("the record of {name}")
    too_many_people = Phrase("A campaign keeps at most {most} Non-player Survivors")
    sharing = Phrase("sharing the record of {name}")
    hiding = Phrase("hiding the record of {name}")
    removing = Phrase("removing {name}")
    enemy_level = Phrase("Enemy Level")
    is_a_kind_of_enemy = Phrase("The name {name} is taken by a kind of enemy")
    has_a_note = Phrase("There is a note on {name} already")
    take_the_note_over = Phrase("Make it the description")

    # travel.py
    minus_1_hp = Phrase("−1 HP")
    plus_1_stress = Phrase("+1 Stress")
    item_is_lost = Phrase("an item is lost")
    nothing = Phrase("nothing")
    threat_level = Phrase("Threat Level {threat}")
    district = Phrase("district")
    journey_needs_district = Phrase("A journey needs a district")
    the_journey = Phrase("the journey")
    travel_through_hours_on_foot = Phrase(
        "Travel through {route}: {count} hour on foot", "Travel through {route}: {count} hours on foot"
    )
    party_sets_out_for = Phrase("The party sets out for {district}.")
    threat_level_in = Phrase("Threat Level {threat} in {district}")
    scout_the_way = Phrase("Scout the way")
    events_on_way = Phrase("{count} event on the way", "{count} events on the way")
    travel_events = Phrase("Travel events")
    facing_the_event = Phrase("{name} facing the event")
    event = Phrase("{best} ({event} event)")
    the_event_costs = Phrase("The event costs: {event_costs}")
    everyone_gains_1_xp = Phrase("Everyone gains 1 XP")
    making_camp = Phrase("making camp")
    looks_for_camp_at_threat_level = Phrase("{name} looks for a camp at Threat Level {threat}")
    scout_a_camp = Phrase("Scout a camp")
    a_safe_camp = Phrase("A safe camp")
    horde_finds_camp = Phrase("A Horde finds the camp")
    horde = Phrase("Horde")

    # troubles.py
    is_noisy_already = Phrase("{name} is Noisy already")
    has_no_weapon_in_hand = Phrase("{name} has no weapon in hand")
    carries_no_tool = Phrase("{name} carries no tool")
    that_trouble_has_been_dealt_with = Phrase("That Trouble has been dealt with")
    keeping_trouble_for_later = Phrase("keeping {name}'s Trouble for later")
    trouble_of = Phrase("{name}'s Trouble")
    breaks = Phrase("{name}'s {tool} breaks")
    is_afflicted = Phrase("{name} is {other}")
    wave = Phrase("Wave")
    nothing_comes_of_it = Phrase("Nothing comes of it")
    noise = Phrase("Noise")
    makes_noise = Phrase("{name} makes noise")
    pick_it_up_later = Phrase("It must be picked up when the next fight starts")
    drops_the = Phrase("{name} drops the {wielded}")
