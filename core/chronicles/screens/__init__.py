"""What Chronicles shows of itself."""
