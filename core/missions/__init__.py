"""Prepared Missions and absence, for any game: the commands, and their part of the screens."""
