"""Outbreak: Undead.., second edition."""
