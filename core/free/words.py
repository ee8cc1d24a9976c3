from adrenatray.core.text.message import Phrase, Phrases


class Say(Phrases, subject="free"):
    # characters.py
    removing = Phrase("removing {name}")
    a_change_to = Phrase("a change to {name}")
    saving = Phrase("saving {name}'s {other}")
    saved_as = Phrase("{name}'s {other} is {notation}")
    saved_roll = Phrase("saved roll")
    forgetting = Phrase("forgetting {name}'s {other}")
    change_of_thrower = Phrase("a change of thrower")
    adding = Phrase("adding {name}")
    joins = Phrase("{name} joins")
    joins_the_table = Phrase("{name} joins the table.")

    # notation.py
    or_more = Phrase("{number} or more")
    or_less = Phrase("{number} or less")
    over = Phrase("over {number}")
    under = Phrase("under {number}")
    exactly = Phrase("exactly {number}")
    cannot_be_read = Phrase("cannot be read from {rest} on: write it like d20+5, 2d20kh1 or 8d6>=5")
    has_no_dice = Phrase("has no dice: write it like d20+5")
    has_more_than_dice = Phrase("has more than {most_dice} dice")
    unknown_die = Phrase("has a d{sides}, and the tray knows d2, d3, d4, d6, d8, d10, d12, d20 and d%")
    zero_dice = Phrase("has 0d{sides}, which is no dice")
    several_percentiles = Phrase("has more than one d%, and the tray cannot tell which tens go with which ones")
    cannot_keep = Phrase("cannot keep {number} of {count}d{sides}")
    uses_in_two_ways = Phrase("uses a {number} in two ways, and the tray cannot tell which is which")
    has_number_above = Phrase("has a number above {most_number}")

    # reckoning.py
    successes = Phrase("{count} success", "{count} successes")
    natural = Phrase("Natural {twenties}")
    success = Phrase("{total}: success")
    failure = Phrase("{total}: failure")

    # rolls.py
    throw = Phrase("Throw")
    any_dice = Phrase("any dice")
    each_die_of_is_success = Phrase("Each die of {target} is a success")
    total_must_be = Phrase("The total must be {target}")
    rolls_told = Phrase("{name} rolls {title}: {result}")
    throws = Phrase("{name} throws: {result}")
    add_character_first = Phrase("Add a character first")
    calling_for = Phrase("calling for {notation}")
    everyone_rolls = Phrase("Everyone rolls {notation}")

    # screens.py
    examples = Phrase("Such as d20+5, 2d20kh1, 4d6dl1, 8d6>=5 or 3d6!")
    roll = Phrase("Roll")
    saved_rolls = Phrase("Saved rolls")
    type = Phrase("Type…")
    rolls_title = Phrase("{name} rolls")
    count_it_as = Phrase("Count it as")
    wait_for_press = Phrase("wait for a press")
    are_the_gms = Phrase("are the GM's")
    are_name = Phrase("are {name}'s")
    unclaimed_throws = Phrase("Unclaimed throws")
    in_secret = Phrase("In secret")
    call_for_it = Phrase("Call for it")
    my_roll = Phrase("My roll…")
    the_gm_rolls = Phrase("The GM rolls")
    any_game = Phrase("Any game")
    throw_any_dice = Phrase("Throw any dice, and they are added up.")
    everyone = Phrase("Everyone…")
    everyone_rolls_title = Phrase("Everyone rolls")
    press_dial_and_throw_any_dice = Phrase("Press a dial, and throw any dice")
    add = Phrase("Add")
    name = Phrase("Name")
    dice = Phrase("Dice")
    forget = Phrase("Forget")
    save_another = Phrase("Save another")
    save = Phrase("Save")
    examples_for_saving = Phrase("{examples} A name that is in use gets the new dice.")

    # state.py
    not_at_the_table = Phrase("That character is not at the table")
