"""What Any game shows of itself."""
