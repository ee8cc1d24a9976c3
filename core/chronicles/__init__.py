"""Zombicide: Chronicles."""
