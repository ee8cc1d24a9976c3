"""Draws dice, for the simulated camera and for training."""
