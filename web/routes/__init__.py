"""The table's routes, by subject (docs/api.md)."""
