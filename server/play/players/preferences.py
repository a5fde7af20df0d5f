"""How a player likes things shown."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Preferences:
    color: bool | None = None  # until the player says: off in lines, on in full screen
    ascii: bool = False
    quiet: bool = False  # line mode says what changed instead of showing the board
