from adrenatray.core.text.message import Phrase, Phrases


class Say(Phrases, subject="history"):
    no_such_command = Phrase("{game} has no command called {name}")
    no_such_roll = Phrase("There is no such roll")
    not_finished = Phrase("That roll was cancelled or undone, so it cannot be mended")
    of_format_1 = Phrase("Rolls stored by an earlier Adrenatray cannot be mended: undo back to it instead")

    no_longer_applies = Phrase("With that change, some later play no longer applies. {objections}")
    change_anyway = Phrase("Change it all the same")
    would_be_dropped = Phrase("{step} would be dropped")
    would_be_dropped_because = Phrase("{step} would be dropped: {reason}")
    objection = Phrase("{step}: {reason}")
    unknown_step = Phrase("this Adrenatray does not know that step")
    would_now_be = Phrase("it would now be {step}")
    could_not_be_rolled = Phrase("it could not have been rolled")
    not_called_for = Phrase("nothing calls for it now")
    other_dice = Phrase(
        "{roll} needs {dice}, and would count its {count} die", "{roll} needs {dice}, and would count its {count} dice"
    )
    other_choice = Phrase("{roll} would be {choice}, not {was}")

    nothing_to_undo = Phrase("There is nothing to undo")
    nothing_to_redo = Phrase("There is nothing to redo")
    no_such_step = Phrase("There is no such step")
    undone_already = Phrase("That step has been undone already")
    too_far_back = Phrase("That step is too far back: at most {most} can be undone at one go")
    not_the_last_step = Phrase("That is no longer the last step: look at what Undo now names")
    just_done = Phrase("That has just been done")
    moved_on = Phrase("Play has moved on since that was on the screen: look again")
