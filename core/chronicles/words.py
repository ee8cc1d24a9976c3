from adrenatray.core.text.message import Phrase, Phrases


class Say(Phrases, subject="chronicles"):
    # action.py
    die_has_no_face = Phrase("A die has no face {face}: faces are 1 to 6")
    cannot_force_in_shelter = Phrase("Cannot force {force}: nothing is forced in the Shelter Phase")
    cannot_force_past_stress = Phrase("Cannot force {force}: only {forceable} more Stress can be taken")
    cannot_force_so_many = Phrase("Cannot force {force}: {forceable} can be forced at {threshold}+")

    # claims.py
    evade = Phrase("Evade")
    disengage = Phrase("Disengage")
    shove_for = Phrase("Shove for {name}")
    molotov = Phrase("Molotov")
    first_aid_for = Phrase("First Aid for {name}")
    heal = Phrase("Heal {name}")
    hearten_the_group = Phrase("Hearten the group")
    repair_protection = Phrase("Repair protection")

    # game.py
    adrenaline = Phrase("Adrenaline")
    stress = Phrase("Stress")
    hp = Phrase("HP")
    most_kills = Phrase("Most kills")
    most_trouble = Phrase("Most Trouble")
    kills = Phrase("{count} kill", "{count} kills")
    times = Phrase("{count} time", "{count} times")

    # library.py
    is_not_action_they_are = Phrase("{name} is not an Action; they are {actions}")
    badly_keyed_rows = Phrase("rows are keyed by their lowest roll, from 1 for a D6 or from 11 for a D66")

    # lookups.py
    not_rolled = Phrase("Not rolled")

    # prompts.py
    open_decision = Phrase("open decision")
    skipping_a_decision = Phrase("skipping a decision")
    skill = Phrase("{band} Skill")
    lend_a_skill = Phrase("Lend a Skill")
    major_injury_1_to = Phrase("Major Injury: −1 to")
    friendly_fire_hits_of = Phrase("{name}'s Friendly Fire hits")
    event_failure_who_rolls = Phrase("{proficiency} event (failure: {event_costs}). Who rolls?")
    go_short_of = Phrase("{survivors} go short of {supply}")
    loses = Phrase("{name} loses")
    skip = Phrase("Skip")
    take_it = Phrase("Take it")
    reroll_destiny = Phrase("Reroll (Destiny)")
    leave_it = Phrase("Leave it")
    to_name = Phrase("To {name}")
    to_the_stash = Phrase("To the stash")
    found = Phrase("Found: {item}")
    stress_gained = Phrase("+{stress} Stress")
    minus_hp = Phrase("−{damage} HP")
    damage = Phrase("{damage} damage")
