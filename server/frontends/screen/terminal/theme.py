"""The colours and styles of full screen. Every state also has its own character, so colour is optional.

The board paints its own background, and other text keeps the terminal's or uses mid-tones, so both
dark and light terminals can read it.
"""

from functools import cache

from ....play.players.preferences import Preferences
from ....protocols.canvas import PLAIN, Style, ansi_style
from ...ascii import as_ascii

BOLD = "1"
REVERSE = "7"
_PLAYER_COLORS = (169, 36, 172, 99, 70, 167, 32, 136)
_MEDAL_COLORS = (220, 250, 173)
_BADGES = "@#$&%~^"


class Theme:
    """The text styles for one choice of colour or none, and Unicode or ASCII.

    Only four themes exist, so they are compared and hashed by identity.
    """

    def __init__(self, *, color: bool, only_ascii: bool) -> None:
        self.color = color
        self.ascii = only_ascii
        self.bar = self.color_style(231, 24, REVERSE)
        self.cursor = ansi_style("30", "103") if color else ansi_style(REVERSE)  # Short codes save bytes.
        self.strong = ansi_style(BOLD)
        self.faint = self.color_style(244)
        self.accent = self.color_style(32, without_color=BOLD)
        self.warning = self.color_style(167, without_color=BOLD)
        self._players = [self.color_style(foreground) for foreground in _PLAYER_COLORS]
        self._badges = [self.color_style(*badge_colors(seat), BOLD) for seat in range(len(_PLAYER_COLORS))]

    def to_charset(self, text: str) -> str:
        """Return text in the theme's character set. Call this before layout, since the width may change."""
        return as_ascii(text) if self.ascii else text

    def color_style(
        self, foreground: int | None = None, background: int | None = None, without_color: str = ""
    ) -> Style:
        """Return the style for two of the 256 terminal colours, or `without_color` if colour is off."""
        if not self.color:
            return ansi_style(without_color) if without_color else PLAIN
        return _colored(foreground, background)

    def player_name_style(self, seat: int) -> Style:
        """Return the style of the name of the player in a seat."""
        return self._players[seat % len(_PLAYER_COLORS)]

    def medal_style(self, place: int) -> Style:
        """Return the gold, silver or bronze style for a place on the podium."""
        return self.color_style(16, _MEDAL_COLORS[place - 1], REVERSE)

    def badge_style(self, seat: int) -> Style:
        """Return the style of the badge of the player in a seat."""
        return self._badges[seat % len(_PLAYER_COLORS)]


@cache
def _colored(foreground: int | None, background: int | None) -> Style:
    return ansi_style(
        *(f"{layer};5;{code}" for layer, code in ((38, foreground), (48, background)) if code is not None)
    )


def badge_colors(seat: int) -> tuple[int, int]:
    """Return the foreground and background colours of a player's badge."""
    return 231, _PLAYER_COLORS[seat % len(_PLAYER_COLORS)]


def badge_symbol(seat: int) -> str:
    """Return the symbol that stands beside a player's name and their cursor on a shared board."""
    return _BADGES[seat % len(_BADGES)]


_THEMES = [
    [Theme(color=color, only_ascii=only_ascii) for only_ascii in (False, True)] for color in (False, True)
]


def theme_for(preferences: Preferences) -> Theme:
    """Return the theme that matches a player's colour and ASCII preferences."""
    return _THEMES[preferences.color is not False][preferences.ascii]
