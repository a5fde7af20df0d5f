"""A terminal's screen, and the few bytes that turn one frame into the next.

A frame is drawn by functions that return stamps: styled strings, each at its own place. A function whose
arguments are as they were last frame is not called, and a stamp that is as it was is not sent.
"""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias, TypeVarTuple

from .columns import NARROW, fit_to_width, split_into_columns, width_of

CSI = "\x1b["
# Alternate screen, no cursor, no wrapping, mouse clicks in SGR form, pastes marked as such.
TAKE_OVER = f"{CSI}?1049h{CSI}?25l{CSI}?7l{CSI}?1000h{CSI}?1006h{CSI}?2004h"
HAND_BACK = f"{CSI}0m{CSI}?2004l{CSI}?1006l{CSI}?1000l{CSI}?7h{CSI}?25h{CSI}?1049l"

LARGEST = (180, 50)  # enough for the largest board; more would only cost time
# One of each moves the terminal's cursor. They count from 0.
TO_ROW = [f"{CSI}{y + 1};" for y in range(LARGEST[1])]
TO_COLUMN = [f"{x + 1}H" for x in range(LARGEST[0])]

Style: TypeAlias = str  # the sequence that selects it, whatever the style before
Line: TypeAlias = tuple[int, str]  # a width in columns, and text that begins with a style
Stamps: TypeAlias = dict[tuple[int, int], Line]  # by row and column. Within a frame, none overlaps another.
Arguments = TypeVarTuple("Arguments")

_STYLE = re.compile(r"(\x1b\[[0-9;]*m)")
# Terminals disagree on the width of emoji and of many scripts, but not on kana, ideographs or whole Hangul.
_DISPUTED = re.compile(rf"[^{NARROW}\u3041-\u30ff\u4e00-\u9fff\uac00-\ud7a3]")


def ansi_style(*parameters: str) -> Style:
    return f"{CSI}{';'.join(['0', *parameters])}m"


PLAIN = ansi_style()


class Area(NamedTuple):
    y: int
    x: int
    height: int
    width: int


def styled_line(*spans: tuple[Style, str], most: int = LARGEST[0]) -> Line:
    """Texts side by side, cut at `most` columns."""
    width, output = 0, ""
    for style, text in spans:
        if (span := width_of(text)) > most - width:
            text = fit_to_width(text, span := most - width)
        if span:
            width, output = width + span, output + style + text
    return width, output


class Canvas:
    """What one terminal is showing. A frame is some calls of `draw`, and then `finish`."""

    __slots__ = ("_drawn", "_erasures", "_unclaimed", "_writes")

    def __init__(self) -> None:
        self._drawn: dict[object, tuple[object, Stamps]] = {}  # each function's arguments and result
        self._unclaimed: list[object] = []
        self._erasures = self._writes = ""

    def begin(self, afresh: bool) -> None:
        """Make this frame a whole one: whatever it does not draw again is erased."""
        if afresh:
            self._drawn, self._erasures = {}, f"{PLAIN}{CSI}2J"
        self._unclaimed = list(self._drawn)

    def erase(self, area: Area) -> None:
        """For what was written without the canvas."""
        for y in range(area.y, area.y + area.height):
            self._erasures += _blank(y, area.x, area.width)

    def draw(self, function: Callable[[*Arguments], Stamps], *arguments: *Arguments) -> None:
        """Each function is for one piece of the screen, so it may be given once a frame."""
        last = self._drawn.get(function)
        if last and self._unclaimed:
            self._unclaimed.remove(function)
        if not last or last[0] != arguments:
            shown = last[1] if last else {}
            self._update(shown, function(*arguments))
            self._drawn[function] = arguments, shown

    def finish(self) -> str:
        """The frame's output. Erasures go first, since a stamp may have moved into another's place."""
        while self._unclaimed:
            self._update(self._drawn.pop(self._unclaimed.pop())[1], {})
        output, self._erasures, self._writes = self._erasures + self._writes, "", ""
        return output

    def _update(self, shown: Stamps, wanted: Stamps) -> None:
        """In place, so that a stamp that stays gives the garbage collector nothing new to look at."""
        writes = self._writes
        for place, line in wanted.items():
            if (was := shown.get(place)) != line:
                (y, x), (width, text), shown[place] = place, line, line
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
    """The text, with its place given again after each glyph that a terminal may measure in its own way."""
    output, lost = [], True
    _, *pieces = _STYLE.split(text)
    for style, words in zip(pieces[::2], pieces[1::2], strict=True):
        output.append(style)
        for glyph in split_into_columns(words):
            if glyph:
                output.append(TO_ROW[y] + TO_COLUMN[x] + glyph if lost else glyph)
                lost = _DISPUTED.search(glyph) is not None
            x += 1
    return "".join(output)


line_of = styled_line  # old name
style_of = ansi_style  # old name
