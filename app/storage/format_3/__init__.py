"""From format 2 to 3: one timeline of facts, one tray, and a checksum on every row. Old sentences stay as they are."""
