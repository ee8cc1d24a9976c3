"""What a face network can say about a crop, as indexes into its output. 0 is no die, and 1-6 are pips."""

SYMBOL = 7  # the pip network ends here. The numeral network says this of any d6 without a numeral on top
NUMERAL = 8  # a d6 showing the numeral 1, then 2-6
ONES = 14  # a d10 showing 0, then 1-9
TENS = 24  # a percentile die showing 00, then 10-90
KINDS = 34

FACES = [0, 1, 2, 3, 4, 5, 6, 6, *range(1, 7), *range(10), *range(0, 100, 10)]
NUMERAL_ZOOM = 1.25  # numerals are cropped closer than pips


def shape(kind: int) -> str:
    return "d6" if kind < ONES else "d10" if kind < TENS else "d100"
