from adrenatray.core.text.message import Phrase, Phrases


class Say(Phrases, subject="tray"):
    roll_of = Phrase("{name}'s {title}")
    result = Phrase("{roll}: {result}")

    # Dice.
    dice = Phrase("{count} die", "{count} dice")
    dice_of_kind = Phrase("{count} {kind}", "{count} {kind}")
    dice_of_shape = Phrase("{count}{shape}")
    any_dice = Phrase("any dice")
    no_dice = Phrase("no dice")

    # Steps.
    throw = Phrase("the throw for {roll}")
    taking_the_tray = Phrase("{roll} taking the tray")
    counting = Phrase("counting the dice of {roll}")
    settling = Phrase("settling on {roll}")
    correction = Phrase("a correction to {roll}")
    accepting = Phrase("accepting the dice")
    declining = Phrase("declining the reroll")
    choosing = Phrase("the choice of {choice} for {roll}")
    adjusting = Phrase("a change to {roll}")
    hiding = Phrase("hiding {roll}")
    revealing = Phrase("revealing {roll}")
    backing_out = Phrase("backing out of {roll}")
    cancelling = Phrase("cancelling {roll}")
    again = Phrase("{roll} again")
    setting = Phrase("{name}'s {gauge} to {value}")
    ruling = Phrase("a change of ruling")

    # Lines of the log.
    die_added = Phrase("A {face} added")
    die_confirmed = Phrase("The {face} confirmed")
    die_corrected = Phrase("Die corrected: {was} becomes {face}")
    die_removed = Phrase("A {face} removed")
    die_thrown_again = Phrase("A doubted die is thrown again")
    of_another_kind = Phrase("{change} ({kind})")
    accepted = Phrase(
        "{count} die accepted as thrown, where {due} were due", "{count} dice accepted as thrown, where {due} were due"
    )
    no_reroll = Phrase("No reroll")
    changed = Phrase("Changed: {field}")
    thrown_again = Phrase("The whole pool was thrown again; the short throw before it is dropped")
    dropped = Phrase("Dropped: {what}")
    ruled = Phrase("{ruling}: {value}")
    yes = Phrase("yes")
    no = Phrase("no")

    # Refusals.
    not_at_the_table = Phrase("That character is not at the table")
    no_longer_open = Phrase("That roll is no longer open")
    has_its_dice = Phrase("That roll has its dice already: tap a die to change it")
    needs_faces = Phrase("That roll needs the face of each die")
    count_out_of_range = Phrase("{question} It can be {least} to {most}")
    no_such_kind = Phrase("{game} has no {kind} dice; it has {kinds}")
    no_such_face = Phrase("{kind} dice have no face {face}")
    no_such_die = Phrase("There is no such die")
    not_to_be_thrown_again = Phrase("That die cannot be thrown again: say which face it shows, or remove it")
    no_such_setting = Phrase("This roll has no setting called {name}")
    stops_at = Phrase("{name}'s {gauge} stops at {most}. Raise the maximum on their sheet first")
    not_on_offer = Phrase("That choice is not on offer")
    not_settled = Phrase("The dice are not settled yet")
    settle_first = Phrase("Settle the dice of {roll} first")
    nothing_to_roll = Phrase("{name} has nothing to roll now")
    was_called_for = Phrase("Only the {keeper} can cancel a roll that was called for")

    # Moving on.
    drop_and_go_on = Phrase("Drop {what}, and go on")
    more = Phrase("{count} more", "{count} more")
    not_resolved = Phrase("Not resolved: {what}")
    still_secret = Phrase("{roll} is still secret, and counts only once it is revealed")
    dice_not_settled = Phrase("The dice of {roll} are not settled")
    calls_for = Phrase("Finishing {cause} calls for {roll}")
    still_to_throw = Phrase("{roll} is still to be thrown")
    would_drop = Phrase("it would now drop {what}")
