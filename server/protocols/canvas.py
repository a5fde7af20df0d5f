"""A terminal's screen, and the few bytes that turn one frame into the next.

A frame is drawn by functions that return stamps: styled strings, each at its own place. A function whose
arguments are as they were last frame is not called, and a stamp that is as it was is not sent.
"""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias, TypeVarTuple

from .columns import NARROW, characters_by_column, display_width, fit_to_width

CSI = "\x1b["
# Alternate screen, no cursor, no wrapping, mouse clicks in SGR form, pastes marked as such.
TAKE_OVER = f"{CSI}?1049h{CSI}?25l{CSI}?7l{CSI}?1000h{CSI}?1006h{CSI}?2004h"
HAND_BACK = f"{CSI}0m{CSI}?2004l{CSI}?1006l{CSI}?1000l{CSI}?7h{CSI}?25h{CSI}?1049l"

LARGEST = (180, 50)  # Columns and rows enough for the largest board. More would only cost time.
# TO_ROW[y] + TO_COLUMN[x] moves the cursor, counting from 0. These are tables for a measured hot path.
TO_ROW = [f"{CSI}{y + 1};" for y in range(LARGEST[1])]
TO_COLUMN = [f"{x + 1}H" for x in range(LARGEST[0])]

Style: TypeAlias = str  # The escape sequence that selects a style, whatever the style before.
Line: TypeAlias = tuple[int, str]  # A width in columns, and text that begins with a style.
Stamps: TypeAlias = dict[tuple[int, int], Line]  # Keyed by row and column. None overlaps another.
Arguments = TypeVarTuple("Arguments")

_STYLE = re.compile(r"(\x1b\[[0-9;]*m)")
# Terminals disagree on the width of emoji and of many scripts, but not on kana, ideographs or whole Hangul.
_DISPUTED = re.compile(rf"[^{NARROW}\u3041-\u30ff\u4e00-\u9fff\uac00-\ud7a3]")


def ansi_style(*parameters: str) -> Style:
    """Return the escape sequence that resets the text style and then sets these SGR parameters."""
    return f"{CSI}{';'.join(['0', *parameters])}m"


PLAIN = ansi_style()


class Area(NamedTuple):
    """A rectangle on the terminal's screen, in rows and columns counted from 0."""

    y: int
    x: int
    height: int
    width: int


def styled_line(*spans: tuple[Style, str], most: int = LARGEST[0]) -> Line:
    """Join (style, text) spans into one line with a known width, cut at `most` columns."""
    width = 0
    output = ""
    for style, text in spans:
        span = display_width(text)
        if span > most - width:
            span = most - width
            text = fit_to_width(text, span)
        if span:
            width += span
            output += style + text
    return width, output


class Canvas:
    """A record of what one terminal shows, from which only each frame's differences are sent.

    A frame is some calls of `draw_if_changed`, and then `finish_frame`.
    """

    __slots__ = ("_drawn", "_erasures", "_stale", "_writes")

    def __init__(self) -> None:
        self._drawn: dict[object, tuple[object, Stamps]] = {}  # Each function's arguments and result.
        self._stale: list[object] = []  # The last frame's functions that this one has yet to draw.
        self._erasures = ""
        self._writes = ""

    def begin_frame(self, afresh: bool) -> None:
        """Start a whole frame, which erases whatever it does not draw again. `afresh` clears the screen."""
        if afresh:
            self._drawn = {}
            self._erasures = f"{PLAIN}{CSI}2J"
        self._stale = list(self._drawn)

    def erase_area(self, area: Area) -> None:
        """Blank an area of the screen that was written without the canvas."""
        for y in range(area.y, area.y + area.height):
            self._erasures += _blank(y, area.x, area.width)

    def draw_if_changed(self, function: Callable[[*Arguments], Stamps], *arguments: *Arguments) -> None:
        """Draw one piece of the screen by calling `function`, unless its arguments are as they were.

        The function identifies the piece, so it may be given only once a frame.
        """
        last = self._drawn.get(function)
        if last and self._stale:
            self._stale.remove(function)
        if not last or last[0] != arguments:
            shown = last[1] if last else {}
            self._update(shown, function(*arguments))
            self._drawn[function] = arguments, shown

    def finish_frame(self) -> str:
        """End the frame, and return the text that updates the terminal.

        Erasures go first, since a stamp may have moved into another's place.
        """
        while self._stale:
            self._update(self._drawn.pop(self._stale.pop())[1], {})
        output = self._erasures + self._writes
        self._erasures = ""
        self._writes = ""
        return output

    def repaint_row(self, y: int) -> str:
        """Return the output that draws, on a blank row, the stamps that start there."""
        scratch = Canvas()
        for _, stamps in self._drawn.values():
            scratch._update({}, {place: line for place, line in stamps.items() if place[0] == y})
        return scratch.finish_frame()

    def _update(self, shown: Stamps, wanted: Stamps) -> None:
        """Queue the output that turns the `shown` stamps into the `wanted` ones.

        This is a measured hot path. `shown` is changed in place, so that a stamp that stays gives the
        garbage collector nothing new to look at.
        """
        writes = self._writes
        for place, line in wanted.items():
            if (was := shown.get(place)) != line:
                y, x = place
                width, text = line
                shown[place] = line
                if was and was[0] > width:
                    self._erasures += _blank(y, x + width, was[0] - width)
                if text.isascii() or not _DISPUTED.search(text):
                    writes += f"{TO_ROW[y]}{TO_COLUMN[x]}{text}"
                else:
                    writes += _blank(y, x, width) + _anchored(y, x, text)
        self._writes = writes
        if len(shown) > len(wanted):
            for y, x in shown.keys() - wanted.keys():
                self._erasures += _blank(y, x, shown.pop((y, x))[0])


def _blank(y: int, x: int, width: int) -> str:
    return f"{TO_ROW[y]}{TO_COLUMN[x]}{PLAIN}{' ' * width}"


def _anchored(y: int, x: int, text: str) -> str:
    """Return text that sets the cursor again after each glyph whose width terminals disagree on."""
    output = []
    lost = True  # Whether the terminal's cursor may not be where it should.
    _, *pieces = _STYLE.split(text)
    for style, words in zip(pieces[::2], pieces[1::2], strict=True):
        output.append(style)
        for glyph in characters_by_column(words):
            if glyph:
                output.append(TO_ROW[y] + TO_COLUMN[x] + glyph if lost else glyph)
                lost = _DISPUTED.search(glyph) is not None
            x += 1
    return "".join(output)
