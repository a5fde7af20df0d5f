"""A player's display preferences."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Preferences:
    """A player's display settings: colour, ASCII-only output and quiet mode."""

    color: bool | None = None  # None until the player chooses: off in lines, and on in full screen.
    ascii: bool = False
    quiet: bool = False  # Line mode says what changed instead of showing the board.
