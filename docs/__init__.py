"""The manual, which the pages also serve."""
