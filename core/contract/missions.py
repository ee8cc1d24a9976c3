"""What a game with prepared Missions says about them. `core/missions` does the rest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from adrenatray.core.state.prepared import Mission, Scene


@dataclass(frozen=True, kw_only=True)
class MissionRules:
    mission: type[Mission[Any]]
    scene: type[Scene]
    sample: str  # the package that holds its sample.toml
    # For each part of a scene whose entries are tables: the key that a plain text in a file stands for.
    shorthands: Mapping[str, str] = field(default_factory=dict)
    # Takes the state and a scene that was just written. It spells its names as the game does, or refuses them.
    recognise: Callable[[Any, Any], None] = lambda state, scene: None
    # Takes the play and `drop`, before a Mission begins. It must see to the open rolls.
    set_out: Callable[[Any, bool], None]
    # Takes the play and the scene that the party has just come to.
    arrive: Callable[[Any, Any], None] = lambda play, scene: None
