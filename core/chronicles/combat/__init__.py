"""A fight: the Horde, attacks on it and by it, and the course of its rounds."""
