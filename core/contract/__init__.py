"""What a game is written against: its commands, its rolls and its screens."""
