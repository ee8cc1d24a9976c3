"""The rules and the table's state. No I/O, clock or randomness."""
