"""Frames in, settled throws out."""
