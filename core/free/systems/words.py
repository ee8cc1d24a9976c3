from adrenatray.core.text.message import Phrase, Phrases


class Say(Phrases, subject="free.systems"):
    choice_of = Phrase("choice of {option}")
    out_of_range = Phrase("{option} can be {least} to {most}")


class Problem(Phrases, subject="free.systems.problem"):
    # expressions.py
    open_brace = Phrase("{text} has a brace without its partner")
    unreadable = Phrase("{text} cannot be read from {rest} on")
    no_such_function = Phrase("there is no function called {name}; there are {functions}")
    other_arguments = Phrase("{name} takes {count} value", "{name} takes {count} values")

    # schema.py
    no_such_face = Phrase("a {shape} has no face {number}")
    values_for_choices = Phrase("{name} needs as many values as it has choices")

    # checks.py
    in_the_roll = Phrase("In the roll {roll}, {problem}")
    reserved = Phrase('"{name}" has a meaning of its own in a system: use another name')
    named_twice = Phrase('"{name}" is the name of two things')
    symbol_on_no_die = Phrase('No die has the symbol "{name}"')
    circle = Phrase("These rolls would lead to each other for ever: {names}")
    same_look = Phrase("{one} and {other} are both {shape}, so each needs a colour of its own")
    other_number = Phrase(
        "{one} and {other} share a symbol. The camera learns it as face {number}, so put it there on both"
    )
    dice_or_pool = Phrase('give either "dice" or "pool"')
    its_dice = Phrase('"dice" {problem}')
    unknown_name = Phrase('{text} uses "{name}", which is no option, counter, die, symbol or earlier value')
    not_known_yet = Phrase('{text} uses "{name}", which is not known at that point of the roll')
    is_not = Phrase('"{name}" is not {what}')
    a_die = Phrase("one of the system's dice, or a shape such as d6")
    a_counter = Phrase("one of the system's counters")
    a_roll = Phrase("one of the system's rolls")
    an_option_of_it = Phrase("a number, switch or choice that the roll uses")
    an_option_of_the_next = Phrase("a number or switch that the next roll uses")
