"""What the board game shows of itself."""
