"""A command becomes an event; the timeline of what stands; mending."""
