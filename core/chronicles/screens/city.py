"""The city's districts and places, as a list to pick from."""

from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.contract.parts import Options
from adrenatray.core.text.message import Words, term


def whereabouts(state: Chronicles, chosen: str = "") -> Options:
    """Each district is followed by its places. `chosen` is listed even if the city no longer has it."""
    library = state.library
    threats = library.threats
    found: dict[str, Words] = {}
    for district, threat in library.districts.items():
        found[district] = Say.name_and_threat(name=term(district), threat=threat)
        for name, place in library.places.items():
            if place.district == district:
                found[name] = Say.place_and_threat(district=term(district), place=term(name), threat=threats[name])
    if chosen:
        found.setdefault(chosen, term(chosen))
    return found
