"""What is installed in other programs."""
