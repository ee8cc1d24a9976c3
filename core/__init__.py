"""The rules and the table's state. No I/O, clock or randomness."""

VERSION = "0.3.0"  # of the whole program
