"""The look of full screen, with colour and without. Every state also has a character of its own.

The board paints its own background, and other text keeps the terminal's or uses mid-tones, so both
dark and light terminals can read it.
"""

from dataclasses import dataclass
from functools import cache

from ...protocols.canvas import PLAIN, Style
from ..cells import FLAG, HIDDEN, MINE, WRONG_FLAG
from ..view import Preferences, as_ascii

_BOLD, _REVERSE = "1", "7"
_NUMBER_INKS = {"1": 26, "2": 28, "3": 160, "4": 18, "5": 88, "6": 30, "7": 16, "8": 241}
_OPEN_PAPERS = (255, 254)
_TILE_COLORS = {HIDDEN: (153, 67), FLAG: (231, 166), WRONG_FLAG: (160, 224), MINE: (231, 234)}  # ink, paper
_PLAYER_INKS = (169, 36, 172, 99, 70, 167, 32, 136)
# From certainly safe to certainly a mine.
_HEAT_COLORS = ((22, 78), (71, 151), (179, 223), (166, 215), (52, 203))
_HEAT_STEPS = (0.15, 0.4)
_HEAT_SIGNS = {False: "+▁▃▆!", True: "+_=#!"}


@dataclass(frozen=True, slots=True)
class Theme:
    color: bool
    ascii: bool

    @classmethod
    def of(cls, preferences: Preferences) -> "Theme":
        return cls(preferences.color is not False, preferences.ascii)

    def text(self, text: str) -> str:
        """Before layout, since the ASCII form may have another width."""
        return as_ascii(text) if self.ascii else text

    def style(self, ink: int | None = None, paper: int | None = None, without_color: str = "") -> Style:
        return _style(ink, paper) if self.color else Style(weight=without_color)

    @property
    def bar(self) -> Style:
        return self.style(231, 24, _REVERSE)

    @property
    def cursor(self) -> Style:
        return Style("30", "103") if self.color else Style(weight=_REVERSE)  # short codes: it moves a lot

    @property
    def strong(self) -> Style:
        return Style(weight=_BOLD)

    @property
    def faint(self) -> Style:
        return self.style(244)

    @property
    def accent(self) -> Style:
        return self.style(32, without_color=_BOLD)

    @property
    def warning(self) -> Style:
        return self.style(167, without_color=_BOLD)

    @property
    def proof(self) -> Style:
        return self.style(16, 157, _BOLD)

    @property
    def blast(self) -> Style:
        return self.style(231, 160, _REVERSE)

    @property
    def heat_legend(self) -> str:
        meanings = "safe", *(f"up to {step:.0%}" for step in _HEAT_STEPS), "more", "mine"
        return "   ".join(map(" ".join, zip(_HEAT_SIGNS[self.ascii], meanings, strict=True)))

    def player(self, seat: int, as_paper: bool = False) -> Style:
        ink = _PLAYER_INKS[seat % len(_PLAYER_INKS)]
        return self.style(231, ink, _BOLD) if as_paper else self.style(ink)

    def heat(self, chance: float) -> tuple[str, Style]:
        shade = 0 if chance == 0 else 4 if chance == 1 else 1 + sum(chance > step for step in _HEAT_STEPS)
        return _HEAT_SIGNS[self.ascii][shade], self.style(*_HEAT_COLORS[shade])

    def tile(self, cell: str, odd: bool) -> tuple[str, Style]:
        """The sign and style for a character of `shown_rows`, on a chequered ground."""
        sign = "·" if cell == HIDDEN and not self.ascii else cell
        if not self.color:
            return sign, PLAIN
        return sign, _style(*_TILE_COLORS.get(cell) or (_NUMBER_INKS.get(cell, 16), _OPEN_PAPERS[odd]))


@cache
def _style(ink: int | None, paper: int | None) -> Style:
    return Style("" if ink is None else f"38;5;{ink}", "" if paper is None else f"48;5;{paper}")
