"""Messages as facts, and the one place where they become words."""
