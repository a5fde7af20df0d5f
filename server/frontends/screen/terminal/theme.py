"""The look of full screen, with colour and without. Every state also has a character of its own.

The board paints its own background, and other text keeps the terminal's or uses mid-tones, so both
dark and light terminals can read it.
"""

from functools import cache

from ....play.players.preferences import Preferences
from ....protocols.canvas import PLAIN, Style, style_of
from ...ascii import as_ascii

BOLD, REVERSE = "1", "7"
_PLAYER_INKS = (169, 36, 172, 99, 70, 167, 32, 136)
_MEDALS = (220, 250, 173)
_BADGES = "@#$&%~^"


class Theme:
    """There are four, so one is compared and hashed by identity."""

    def __init__(self, color: bool, only_ascii: bool) -> None:
        self.color, self.ascii = color, only_ascii
        self.bar = self.style(231, 24, REVERSE)
        self.cursor = style_of("30", "103") if color else style_of(REVERSE)  # short codes: it moves a lot
        self.strong = style_of(BOLD)
        self.faint = self.style(244)
        self.accent = self.style(32, without_color=BOLD)
        self.warning = self.style(167, without_color=BOLD)
        self._players = [self.style(ink) for ink in _PLAYER_INKS]
        self._badges = [self.style(*player_colors(seat), BOLD) for seat in range(len(_PLAYER_INKS))]

    def text(self, text: str) -> str:
        """Before layout, since the ASCII form may have another width."""
        return as_ascii(text) if self.ascii else text

    def style(self, ink: int | None = None, paper: int | None = None, without_color: str = "") -> Style:
        if not self.color:
            return style_of(without_color) if without_color else PLAIN
        return _colored(ink, paper)

    def player(self, seat: int) -> Style:
        return self._players[seat % len(_PLAYER_INKS)]

    def medal(self, place: int) -> Style:
        return self.style(16, _MEDALS[place - 1], REVERSE)

    def badge(self, seat: int) -> Style:
        return self._badges[seat % len(_PLAYER_INKS)]


@cache
def _colored(ink: int | None, paper: int | None) -> Style:
    return style_of(*(f"{layer};5;{code}" for layer, code in ((38, ink), (48, paper)) if code is not None))


def player_colors(seat: int) -> tuple[int, int]:
    """The ink and paper of a player's badge."""
    return 231, _PLAYER_INKS[seat % len(_PLAYER_INKS)]


def badge(seat: int) -> str:
    """The sign beside a player's cursor on a shared board, and beside their name."""
    return _BADGES[seat % len(_BADGES)]


_THEMES = [[Theme(color, only_ascii) for only_ascii in (False, True)] for color in (False, True)]


def theme_for(preferences: Preferences) -> Theme:
    return _THEMES[preferences.color is not False][preferences.ascii]
