"""A running table: the open campaign, its dials and background jobs, and the server."""
