"""Missions that are prepared ahead: writing them, and running them."""
