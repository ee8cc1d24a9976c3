from adrenatray.core.text.message import Phrase, Phrases


class Say(Phrases, subject="game"):
    finish = Phrase("Finish")
    people_met = Phrase("People met")
    several = Phrase("{name} ×{count}")
    next_band = Phrase("{gain} in {points}")
    too_many_rolls = Phrase("More than {most} rolls would be waiting: finish or cancel some first")
    not_a_number = Phrase("{field} is not a number, so it cannot go up or down")
    typed_over = Phrase("that number was typed in, and would stay as typed where the change makes it {number}")

    own_data = Phrase("the campaign's own data")
    defined = Phrase("Defined: {names}")
    defines_nothing = Phrase("That file defines nothing: its sections are {sections}")
    kind_of_data = Phrase("kind of data")
    own_entry = Phrase("entry of this campaign's own")
    removing = Phrase("removing {name}")
    undefined = Phrase("No longer defined: {name}")
