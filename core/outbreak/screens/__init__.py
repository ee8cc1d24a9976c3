"""What Outbreak shows of itself."""
