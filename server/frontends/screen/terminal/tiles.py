"""How one cell looks. There are only so many looks, so each is worked out once."""

from dataclasses import dataclass
from functools import cache
from itertools import cycle

from ....play.events.base import Mark
from ....play.symbols import BLAST, FLAG, HIDDEN, MINE, RIGHT_FLAG, WRONG_FLAG
from ....protocols.canvas import Style
from ..parts import Shade
from ..shades import shade_sign
from .theme import BOLD, REVERSE, Theme, badge, player_colors

_FACES = {"0": " ", RIGHT_FLAG: FLAG, BLAST: MINE}
_NUMBER_INKS = {"1": 26, "2": 28, "3": 160, "4": 18, "5": 88, "6": 30, "7": 16, "8": 241}
_OPEN_PAPERS = (255, 254)  # chequered
# Each pair is an ink and a paper.
_COLORS = {HIDDEN: (153, 67), FLAG: (231, 166), WRONG_FLAG: (160, 224), MINE: (231, 234)}
_BLAST_COLORS, _PROOF_COLORS = (231, 160), (16, 157)
_SHADE_COLORS = ((22, 78), (71, 151), (179, 223), (166, 215), (52, 203))
_MARK_FACES = {Mark.SAFE: "+", Mark.GUESS: "?"}
_CLUE_MARKER = ":"


@dataclass(frozen=True, slots=True)
class Tile:
    style: Style
    text: str
    whole: str  # the style and the text
    face: str
    edge: str | None  # the first column alone, if it is blank and so can hold a neighbour's bracket


class Tiles:
    """The cells of one theme and width: a marker, a face and a space, as far as there are columns."""

    def __init__(self, theme: Theme, width: int) -> None:
        self._theme, self._width = theme, width
        self.tile = cache(self._tile)
        self._after = cache(self._tile_after)

    def row(self, signs: str, odd: int) -> str:
        """Cells with nothing on them, side by side."""
        return "".join(map(self._after, " " + signs, signs, cycle((odd, 1 - odd))))

    def _tile_after(self, previous: str, sign: str, odd: int) -> str:
        tile = self.tile(sign, odd, None, None)
        same_style = previous != " " and self.tile(previous, 1 - odd, None, None).style == tile.style
        return tile.text if same_style else tile.whole

    def _tile(self, sign: str, odd: int, mark: Mark | Shade | None, seat: int | None) -> Tile:
        """Advice covers a player's cursor. A blast shows through either."""
        theme, marker, weight = self._theme, " ", ""
        face = _FACES.get(sign, sign)
        ink, paper = _COLORS.get(face) or (_NUMBER_INKS.get(face, 16), _OPEN_PAPERS[odd])
        if face == HIDDEN and not theme.ascii:
            face = "·"
        if sign == BLAST:
            mark = None
        if isinstance(mark, Mark):
            marker, face = _CLUE_MARKER if mark is Mark.CLUE else " ", _MARK_FACES.get(mark, face)
            (ink, paper), weight = _PROOF_COLORS, BOLD
        elif mark is not None:
            face, (ink, paper) = face if face == FLAG else shade_sign(mark, theme.ascii), _SHADE_COLORS[mark]
        elif seat is not None:
            marker, (ink, paper), weight = badge(seat), player_colors(seat), BOLD
        elif sign == BLAST:
            marker, (ink, paper), weight = BLAST, _BLAST_COLORS, REVERSE
        ground = theme.style(None, paper, weight)
        text = f"{marker}{face} "[: self._width] if self._width > 1 else face
        style = ground if text.isspace() else theme.style(ink, paper, weight)
        return Tile(style, text, style + text, face, f"{ground} " if marker == " " else None)


tiles_for = cache(Tiles)


@cache
def paper_of(sign: str) -> int:
    """A cell's colour, for a board too small to show anything else."""
    return (_BLAST_COLORS if sign == BLAST else _COLORS.get(_FACES.get(sign, sign), (0, _OPEN_PAPERS[0])))[1]
