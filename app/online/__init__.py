"""Listeners that tell other programs of the rolls. Each is off until the GM turns it on, and the table never waits."""
