"""The dial firmware, which `adrenatray dial install` copies to a board."""
