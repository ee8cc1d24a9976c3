"""Action rolls, and what is built of them outside a fight."""
