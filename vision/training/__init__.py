"""Trains the reader. Needs the `train` extra, and is never imported at run time."""
