"""A Survivor: Skills, HP and Stress, gear and levels."""
