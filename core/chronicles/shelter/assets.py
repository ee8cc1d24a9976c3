"""What a Shelter has to offer."""

from enum import StrEnum

from adrenatray.core.chronicles.state.campaign import Chronicles


class Asset(StrEnum):
    """Those that the rules act on. A Shelter may have any others."""

    FOOD = "Food supplies"
    PARTS = "Parts supplies"
    MEDICINE = "Medicine supplies"
    REINFORCED_OPENING = "Reinforced opening"
    ALARM = "Alarm"
    WORKSHOP = "Workshop"
    LIBRARY = "Library"
    RUMOR_SOURCE = "Rumor source"


def count_assets(state: Chronicles, asset: Asset) -> int:
    return state.shelter.assets.count(asset) if state.shelter else 0
