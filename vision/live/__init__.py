"""Follows each die of a live tray. `track`, `following`, `ruling` and `referee` decide, and know nothing of pixels."""
