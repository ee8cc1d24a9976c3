"""What the reader can say about a crop, as indexes into its odds. 0 is no die, and 1-6 are pips."""

SYMBOL = 7  # to the numeral network, any d6 without a numeral on top
NUMERAL = 8  # a d6 showing the numeral 1, then 2-6
ONES = 14  # a d10 showing 0, then 1-9
TENS = 24  # a percentile die showing 00, then 10-90
POLYHEDRA = 34  # the numeral network names only the shape of these, and the polyhedron network reads them

LOGO = 0  # among the polyhedron network's answers; the others are the faces 1-20
# What it may answer, for each shape that the numeral network hands on to it.
HANDED_ON = {
    "d4": (1, 2, 3, 4),
    "d8": (LOGO, *range(1, 9)),
    "d12": (LOGO, *range(1, 13)),
    "d20": (LOGO, *range(1, 21)),
    "d10": (LOGO,),
}
_HANDED_ON_KINDS = [(shape, face) for shape, faces in HANDED_ON.items() for face in faces]

FACES = [0, *range(1, 7), 6, *range(1, 7), *range(10), *range(0, 100, 10), *(face for _, face in _HANDED_ON_KINDS)]
KINDS = len(FACES)
OTHER_SHAPE = SYMBOL + 1  # the pip network's last answer
NUMERAL_ZOOM = 1.25  # numerals are cropped closer than pips
POLYHEDRON_ZOOM = 1.55


def shape(kind: int) -> str:
    if kind < ONES:
        return "d6"
    if kind < TENS:
        return "d10"
    if kind < POLYHEDRA:
        return "d100"
    return _HANDED_ON_KINDS[kind - POLYHEDRA][0]


def polyhedron(shape: str, face: int) -> int:
    return POLYHEDRA + _HANDED_ON_KINDS.index((shape, face))


def is_symbol(kind: int) -> bool:
    return kind == SYMBOL or (kind >= POLYHEDRA and FACES[kind] == LOGO)


KINDS_OF = {name: [kind for kind in range(1, KINDS) if shape(kind) == name] for name in ("d6", "d100", *HANDED_ON)}
SYMBOLS = [kind for kind in range(KINDS) if is_symbol(kind)]
