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
    notation_or_system_roll = Phrase("Give the roll's dice, or one of the system's rolls")
    not_of_this_system = Phrase("This campaign's system has no roll called {name}: pick the system first")

    # counters.py
    counter = Phrase("counter")
    has_that_counter = Phrase("{name} has a counter called {counter} already")
    gains_counter = Phrase("{name} has a new counter: {counter}")
    setting_counter = Phrase("{name}'s {counter} to {value}")
    counter_runs_over = Phrase("{name}'s {counter} stops at {most}, so {over} could not be added")
    setting_maximum = Phrase("the maximum of {name}'s {counter} to {value}")
    gains_condition = Phrase("{name} gains the condition {condition}")
    loses_condition = Phrase("{name} loses the condition {condition}")

    # rolls.py
    throw = Phrase("Throw")
    any_dice = Phrase("any dice")
    successes = Phrase("{count} success", "{count} successes")
    natural = Phrase("Natural {twenties}")
    success = Phrase("{total}: success")
    failure = Phrase("{total}: failure")
    needed = Phrase("Needed {target}")
    dice_of_a_label = Phrase("{total} on the {label} dice")
    which_is_which = Phrase("Which die is which?")
    rolls_told = Phrase("{name} rolls {title}: {result}")
    rolls_successes = Phrase("{name} rolls {count} success", "{name} rolls {count} successes")
    succeeds = Phrase("{name} succeeds with {total}, needing {target}")
    fails = Phrase("{name} fails with {total}, needing {target}")
    succeeds_at = Phrase("{name}'s {title} succeeds with {total}, needing {target}")
    fails_at = Phrase("{name}'s {title} fails with {total}, needing {target}")
    throws = Phrase("{name} throws: {result}")

    # system_rolls.py
    criticals = Phrase("Criticals")
    banes = Phrase("Banes")
    step_of = Phrase("{name}: {step}")
    made_with = Phrase("{title} ({setting})")
    as_many_as_land = Phrase("Throw all the dice at once, or say first how many there are")
    rule_is_gone = Phrase("The system no longer has this roll: cancel it")
    cannot_be_thrown = Phrase("As it is set, this roll {problem}")
    no_result = Phrase("No result")
    done = Phrase("Done")
    or_else = Phrase("Or: {result}")
    then = Phrase("Then {roll}")
    comes_to = Phrase("{name}'s {title}. {result}")
    counter_is = Phrase("{name}'s {counter}: {value}")
    switched_off = Phrase("{option} off")
    is_no_number = Phrase("{option} is not a number, so it cannot go up or down")
    no_such_option = Phrase("This roll has no option called {name}; it has {options}")
    has_no_options = Phrase("That is not one of the system's rolls")
    option_is = Phrase("{option}: {setting}")
    yes = Phrase("yes")
    no = Phrase("no")

    # calls.py
    add_character_first = Phrase("Add a character first")
    name_or_notation = Phrase("Give the dice that everyone rolls, or the name of a saved roll")
    nobody_has = Phrase("Nobody has a roll called {name}")
    no_such_roll = Phrase("There is no roll called {name}")
    calling_for = Phrase("calling for {notation}")
    everyone_rolls = Phrase("Everyone rolls {notation}")
    have_no_such_roll = Phrase("With no saved {title}, whatever lands is added up: {names}")
    takes_no_target = Phrase("The system's {title} takes no target, so {target} is not used for: {names}")
    no_such_reading = Phrase("That is no longer a way to read this roll")

    # building.py
    a_die_first = Phrase("Add a die first")
    cannot_be_built = Phrase("The buttons cannot change this roll: type it instead")

    # turns.py
    no_turn_order = Phrase("There is no turn order: call for Initiative first")
    not_in_the_order = Phrase("They are no longer in the turn order")
    order_is_not_whole = Phrase("{roll} is still to come from {names}")
    pass_the_turn_anyway = Phrase("Pass the turn all the same")
    the_next_turn = Phrase("the next turn")
    turn_of = Phrase("Round {round}: {name} to act")
    placing = Phrase("placing {name} in the turn order")
    taking_out = Phrase("taking {name} out of the turn order")
    ending_the_order = Phrase("the end of the turn order")

    # library.py
    system = Phrase("system")
    change_of_system = Phrase("a change of system")
    now_playing = Phrase("The system is {system}")
    no_system_now = Phrase("There is no system: rolls are by notation")
    importing = Phrase("the system {system}")
    name_is_a_key = Phrase('"{name}" stands for a built-in system: give yours another name')

    # state.py
    not_at_the_table = Phrase("That character is not at the table")
    above_its_maximum = Phrase("is {value}, which is above its maximum of {most}")


class Notation(Phrases, subject="free"):
    """Each completes "Notation…"."""

    cannot_be_read = Phrase("cannot be read from {rest} on: write it like d20+5, 2d20kh1 or 8d6>=5")
    cannot_be_read_because = Phrase("cannot be read from {rest} on: {advice}")
    write_rerolls = Phrase("write 2d6ro1 to reroll ones once, or 2d6rr1 to reroll them until none is left")
    write_explosions = Phrase("write 3d6! to explode on the highest face, or 3d6x>=5 on 5 or more")
    write_keeping = Phrase("write 2d20kh1 to keep the highest, 2d20kl1 the lowest, or 4d6dl1 to drop the lowest")
    write_arithmetic = Phrase("write sums with signs, like (1d8+3)*2 or 8d6/2, and a comment after #")
    write_the_number = Phrase("write the number itself, like d20+5")
    write_a_comment = Phrase("it is no modifier such as kh1, dl1, ro1, ! or cs>=5. If it is a comment, put # before it")
    too_long = Phrase(
        "is too long to keep: shorten it by {count} character", "is too long to keep: shorten it by {count} characters"
    )
    may_be_a_repeat = Phrase("has an x after a number: multiply like (d4+1)*3, or make the roll once for each")
    has_no_dice = Phrase("has no dice: write it like d20+5")
    has_more_than_dice = Phrase("has more than {most_dice} dice: throw it as two rolls")
    has_number_above = Phrase("has a number above {most_number}")
    no_such_die = Phrase("has a d{sides}, and the tray knows d2, d3, d4, d6, d8, d10, d12, d20, d66, d% and dF")
    zero_dice = Phrase("has 0d{sides}, which is no dice: leave it out")
    cannot_keep = Phrase("cannot keep {number} of {count}d{sides}")
    cannot_keep_of = Phrase("cannot keep {number} of {count} totals")
    modified_d66 = Phrase("has a modifier on a d66, which takes none: add to it like d66+10")
    modified_percentile = Phrase("has a modifier on a d%: write d%b1 for a bonus die, or d%p1 for a penalty die")
    not_here = Phrase('has "{modifier}" where it means nothing: write kh1 or kl1 to keep, or dl1 or dh1 to drop')
    needs_a_number = Phrase('has "{modifier}" without a number: write it like 4d6min2')
    given_twice = Phrase('has "{modifier}" after another modifier that does the same: write one, like 2d6ro<=2')
    never_ends = Phrase('has "{modifier}" on every face, so it would never end')
    failures_alone = Phrase("takes away failures without counting successes: write it like 6d6cs>=5f1")
    bad_divisor = Phrase("can only be divided by a whole number above 0, like 8d6/2")
    edge_needs_a_d20 = Phrase("has advantage or disadvantage without one d20: write it like 2d6kh1 or 2d6kl1")
    needs_colours = Phrase("rerolls and explodes some {shape} but not others: give them colours, like 2{shape}[red]")


class Title(Phrases, subject="free.title"):
    dice_and_how = Phrase("{dice} ({how})")
    keeping_highest = Phrase("keeping the highest {die}", "keeping the {count} highest {die}")
    keeping_lowest = Phrase("keeping the lowest {die}", "keeping the {count} lowest {die}")
    dropping_highest = Phrase("dropping the highest {die}", "dropping the {count} highest {die}")
    dropping_lowest = Phrase("dropping the lowest {die}", "dropping the {count} lowest {die}")
    rerolling = Phrase("rerolling {target}")
    exploding = Phrase("exploding")
    counting = Phrase("counting {target}")
    needing = Phrase("needing {target}")


class Reading(Phrases, subject="free"):
    or_more = Phrase("{number} or more")
    or_less = Phrase("{number} or less")
    over = Phrase("over {number}")
    under = Phrase("under {number}")
    exactly = Phrase("exactly {number}")
    each_die_of_is_success = Phrase("Each die that shows {target} is a success")
    cancels_a_success = Phrase("Each die that shows {target} takes a success away")
    total_must_be = Phrase("The total must be {target}")
    rerolled_once = Phrase("Each die that shows {target} is rerolled once")
    rerolled_until = Phrase("Each die that shows {target} is rerolled until none does")
    explodes = Phrase("Each die that shows {target} explodes")
    explodes_once = Phrase("Each die that shows {target} explodes once")
    multiplied = Phrase("The dice are multiplied by {number}")
    one_after_another = Phrase("Throw the {kind} one after another, in the order in which they are written")
    plain_tens = Phrase("With no tens die, throw a d10 for the tens first")
    plain_fate = Phrase("On plain dice, 1 and 2 are a minus, and 5 and 6 a plus")
