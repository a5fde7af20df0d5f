"""The characters and colours of a board's cells. There are few combinations, so each is cached."""

from dataclasses import dataclass
from functools import cache
from itertools import cycle

from ....play.events.base import CellHighlight
from ....play.symbols import BLAST, FLAG, HIDDEN, MINE, RIGHT_FLAG, WRONG_FLAG
from ....protocols.canvas import Style
from ..parts import Shade
from ..shades import odds_shade_symbol
from .theme import BOLD, REVERSE, Theme, badge_colors, badge_symbol

_FACES = {"0": " ", RIGHT_FLAG: FLAG, BLAST: MINE}
_NUMBER_COLORS = {"1": 26, "2": 28, "3": 160, "4": 18, "5": 88, "6": 30, "7": 16, "8": 241}
_OPEN_BACKGROUNDS = (255, 254)  # Open cells alternate between these, like a chessboard.
# Each pair is a foreground and a background colour.
_COLORS = {HIDDEN: (153, 67), FLAG: (231, 166), WRONG_FLAG: (160, 224), MINE: (231, 234)}
_BLAST_COLORS = (231, 160)
_PROOF_COLORS = (16, 157)
_SHADE_COLORS = ((22, 78), (71, 151), (179, 223), (166, 215), (52, 203))
_MARK_FACES = {CellHighlight.SAFE: "+", CellHighlight.GUESS: "?"}
_CLUE_MARKER = ":"


@dataclass(frozen=True, slots=True)
class Tile:
    """The characters and style that draw one cell of a board."""

    style: Style
    text: str
    styled_text: str
    face: str  # This is the one character that says what the cell holds.
    edge: str | None  # This redraws the first column, if that is blank and so can hold the cursor's bracket.


class TileSet:
    """A cache of the tiles for one theme and cell width.

    A tile is a marker, a face and a space, as far as the width allows.
    """

    def __init__(self, theme: Theme, width: int) -> None:
        self._theme = theme
        self._width = width
        self.tile = cache(self._make_tile)
        self._text_after = cache(self._make_text_after)

    def row(self, signs: str, odd: int) -> str:
        """Return the output for a row of unmarked cells. `odd` is 1 if the first is the darker."""
        return "".join(map(self._text_after, " " + signs, signs, cycle((odd, 1 - odd))))

    def _make_text_after(self, previous: str, sign: str, odd: int) -> str:
        """Return a cell's output, without its style if the cell before it has the same one."""
        tile = self.tile(sign, odd, None, None)
        same_style = previous != " " and self.tile(previous, 1 - odd, None, None).style == tile.style
        return tile.text if same_style else tile.styled_text

    def _make_tile(self, sign: str, odd: int, mark: CellHighlight | Shade | None, seat: int | None) -> Tile:
        """Build a cell's tile. Advice hides a player's cursor, and an exploded mine hides advice."""
        theme = self._theme
        marker = " "
        without_color = ""
        face = _FACES.get(sign, sign)
        foreground, background = _COLORS.get(face) or (_NUMBER_COLORS.get(face, 16), _OPEN_BACKGROUNDS[odd])
        if face == HIDDEN and not theme.ascii:
            face = "·"
        if sign == BLAST:
            mark = None
        if isinstance(mark, CellHighlight):
            if mark is CellHighlight.CLUE:
                marker = _CLUE_MARKER
            face = _MARK_FACES.get(mark, face)
            foreground, background = _PROOF_COLORS
            without_color = BOLD
        elif mark is not None:
            if face != FLAG:
                face = odds_shade_symbol(mark, only_ascii=theme.ascii)
            foreground, background = _SHADE_COLORS[mark]
        elif seat is not None:
            marker = badge_symbol(seat)
            foreground, background = badge_colors(seat)
            without_color = BOLD
        elif sign == BLAST:
            marker = BLAST
            foreground, background = _BLAST_COLORS
            without_color = REVERSE
        blank_style = theme.color_style(None, background, without_color)
        text = f"{marker}{face} "[: self._width] if self._width > 1 else face
        style = blank_style if text.isspace() else theme.color_style(foreground, background, without_color)
        return Tile(style, text, style + text, face, f"{blank_style} " if marker == " " else None)


tile_set_for = cache(TileSet)


@cache
def cell_background_color(sign: str) -> int:
    """Return a cell's background colour, for a board too small to show anything else."""
    colors = _BLAST_COLORS if sign == BLAST else _COLORS.get(_FACES.get(sign, sign))
    return colors[1] if colors else _OPEN_BACKGROUNDS[0]
