from adrenatray.core.text.message import Phrase, Phrases


class Say(Phrases, subject="chronicles.missions"):  # campaigns hold these keys from when only Chronicles had Missions
    # running.py
    mission = Phrase("Mission")
    is_under_way = Phrase("{mission} is under way: end that Mission first")
    the_start_of = Phrase("the start of {name}")
    the_mission = Phrase("The Mission: {name}.")
    going_on_to = Phrase("going on to {name}")

    # writing.py
    removing = Phrase("removing {mission}")
    mission_keeps_at_least_one_scene = Phrase("A Mission keeps at least one scene")
    party_is_there = Phrase("The party is in {name}: go on to another scene first")
    removing_the_scene = Phrase("removing the scene {name}")
    that_is_no_longer_in_scene = Phrase("That is no longer in the scene")
    there_is_already_mission_called = Phrase(
        "There is already a Mission called {mission}: rename or remove that one first"
    )
    adding_the_mission = Phrase("adding the Mission {mission}")
    a_change_to = Phrase("a change to {mission}")
    part_of_a_scene = Phrase("part of a scene")
    holds_pictures = Phrase("That file holds pictures, so import it on the Missions page")
    picture_is_missing = Phrase(
        "{scene} names the picture {label}, which that file does not hold. Add pictures on the Missions page"
    )

    # binder.py
    missions = Phrase("Missions")
    number_and_name = Phrase("{number}. {name}")
    name = Phrase("Name")
    add = Phrase("Add")
    another_scene = Phrase("Another scene")
    under_way = Phrase("Under way")
    played = Phrase("Played")
    write_scenes_ahead = Phrase("Write the scenes ahead. At the table, all that you have prepared is then one tap.")
    write_it = Phrase("Write it")
    a_new_mission = Phrase("A new Mission")
    import_toml_file = Phrase("Import a TOML file")
    add_the_sample = Phrase("Add the sample")
    your_notes = Phrase("Your notes")
    markdown = Phrase("Notes are Markdown: **bold**, *italic*, # a heading, - a list, > to read aloud.")
    begin_it = Phrase("Begin it")
    remove = Phrase("Remove")
    undo_brings_it_back = Phrase("Undo brings it back")
    export = Phrase("Export")
    remove_name = Phrase("Remove {name}")
    remove_under_way = Phrase("{name} is under way. Remove it all the same?")
    on_the_display = Phrase("On the display")
    show_name = Phrase("Players see its name")
    earlier = Phrase("Earlier")
    later = Phrase("Later")
    remove_the_scene = Phrase("Remove the scene")
    plus_label = Phrase("+ {label}")

    # script.py
    scene = Phrase("Scene")
    scene_menu = Phrase("Scene…")
    about_the_mission = Phrase("The Mission's notes…")
    next_scene = Phrase("Next scene")
    begin = Phrase("Begin {name}")
    prepare_a_mission = Phrase("Prepare a Mission")

    # absence.py
    is_back = Phrase("Is back")
    absent_this_evening = Phrase("Absent this evening")


class Step(Phrases, subject="chronicles.survivors"):  # likewise
    absence_of = Phrase("{name}'s absence")
    return_of = Phrase("{name}'s return")
