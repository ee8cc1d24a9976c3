"""The Zombicide board game, first edition. The board stays on the table: zones are only names and counts."""
