from adrenatray.core.text.message import Phrase, Phrases


class Say(Phrases, subject="chronicles.state"):
    # campaign.py
    bands_out_of_order = Phrase("the bands must start in the order Yellow, Orange, Red, within the track")
    not_at_the_table = Phrase("That Survivor is not at the table")
    that_has_been_decided_already = Phrase("That has been decided already")
    person = Phrase("person")
    there_is_no_such_group = Phrase("There is no such Living group")
    there_is_no_fight = Phrase("There is no fight")

    # fight.py
    with_extra_hp = Phrase("{enemy} +{extra_hp} HP")
    enemies = Phrase("{count} {enemy}", "{count} {enemy}s")

    # prepared.py
    needs_count = Phrase("needs a count, or a number for each Survivor")

    # survivor.py
    has_no_score_for = Phrase("{name} has no score for {missing}")
