"""How a roll crosses the tray, the same for every game."""
