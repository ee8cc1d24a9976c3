"""What one viewer is shown: frozen values, in words, with the moves that are open to them."""
