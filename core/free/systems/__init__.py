"""Game systems as data: the file format, the engine that plays it, and the files that come with the program."""
