"""A frame of styled characters, and the fewest bytes that turn one frame into the next."""

import unicodedata
from functools import lru_cache
from itertools import compress
from operator import ne
from typing import NamedTuple, TypeAlias

CSI = "\x1b["
# Alternate screen, no cursor, no wrapping, mouse clicks in SGR form, pastes marked as such.
TAKE_OVER = f"{CSI}?1049h{CSI}?25l{CSI}?7l{CSI}?1000h{CSI}?1006h{CSI}?2004h"
HAND_BACK = f"{CSI}0m{CSI}?2004l{CSI}?1006l{CSI}?1000l{CSI}?7h{CSI}?25h{CSI}?1049l"
_CLEAR = f"{CSI}0m{CSI}2J"
_SHORTEST_JUMP = 4  # rewriting fewer unchanged cells than this is cheaper than moving past them


class Style(NamedTuple):
    """Each part is its SGR parameter, and empty for the terminal's default."""

    ink: str = ""
    paper: str = ""
    weight: str = ""


PLAIN = Style()
Glyph: TypeAlias = tuple[str, Style]  # the text is empty in the second column of a wide character
Line: TypeAlias = tuple[Glyph, ...]
BLANK: Glyph = (" ", PLAIN)


@lru_cache(maxsize=1024)  # frames repeat their text, and equal glyphs compare fastest when they are shared
def glyphs(text: str, style: Style = PLAIN) -> Line:
    """One glyph for each column that the text takes up."""
    if text.isascii():
        return tuple((character, style) for character in text)
    columns: list[Glyph] = []
    for character in text:
        if unicodedata.category(character) not in ("Mn", "Me", "Cf"):
            columns.append((character, style))
            if unicodedata.east_asian_width(character) in ("W", "F"):
                columns.append(("", style))
        elif columns:
            base = -1 if columns[-1][0] else -2
            columns[base] = (columns[base][0] + character, style)
    return tuple(columns)


def clip(line: Line, width: int) -> Line:
    """At most `width` columns, and never half of a wide character."""
    if len(line) <= width:
        return line
    if width <= 0:
        return ()
    return line[:width] if line[width][0] else (*line[: width - 1], BLANK)


class Canvas:
    """Rows are immutable, so frames and players can share them, which spares memory and the collector."""

    __slots__ = ("height", "rows", "width")

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows = [glyphs(" " * width)] * height

    def put(self, row: int, column: int, line: Line) -> None:
        """Whatever falls outside the canvas is left out."""
        if 0 <= row < self.height and 0 <= column < self.width:
            old, line = self.rows[row], clip(line, self.width - column)
            self.rows[row] = old[:column] + line + old[column + len(line) :]

    def copy_rows(self, source: "Canvas", start: int, stop: int) -> None:
        self.rows[start:stop] = source.rows[start:stop]

    def write(self, row: int, column: int, text: str, style: Style = PLAIN) -> None:
        self.put(row, column, glyphs(text, style))

    def centre(self, row: int, text: str, style: Style = PLAIN) -> None:
        line = glyphs(text, style)
        self.put(row, max((self.width - len(line)) // 2, 0), line)


class Display:
    """What the terminal is showing."""

    __slots__ = ("_pen", "_shown")

    def __init__(self) -> None:
        self._shown: Canvas | None = None
        self._pen = PLAIN

    def forget(self) -> None:
        """Make the next update a full redraw."""
        self._shown = None

    def update(self, frame: Canvas) -> str:
        out: list[str] = []
        shown, self._shown = self._shown, frame
        if not shown or (shown.width, shown.height) != (frame.width, frame.height):
            shown, self._pen = Canvas(frame.width, frame.height), PLAIN
            out.append(_CLEAR)
        for row, (old, new) in enumerate(zip(shown.rows, frame.rows, strict=True)):
            if old is not new and old != new:
                change, self._pen = _change_row(row, old, new, self._pen)
                out.append(change)
        return "".join(out)


@lru_cache(maxsize=512)  # the watchers of a room are mostly due the same changes
def _change_row(row: int, old: Line, new: Line, pen: Style) -> tuple[str, Style]:
    """The output that turns `old` into `new`, and the pen that it leaves."""
    out: list[str] = []
    at: int | None = None  # the terminal's column, when it is known to be on this row
    for column in compress(range(len(new)), map(ne, old, new)):
        text, style = new[column]
        if not text:
            continue
        passed = new[at:column] if at is not None and column - at < _SHORTEST_JUMP else None
        if passed is not None and all(len(c) == 1 and c < "\x7f" and s == pen for c, s in passed):
            out += (character for character, _ in passed)
        else:
            out.append(f"{CSI}{row + 1};{column + 1}H")
        change, pen = _change_pen(pen, style, text == " ")
        out.append(change + text)
        at = column + 1 if _is_narrow_everywhere(text) else None
    return "".join(out), pen


@lru_cache(maxsize=1024)
def _change_pen(pen: Style, style: Style, blank: bool) -> tuple[str, Style]:
    """The sequence that gets from `pen` to `style`, and the pen that it leaves."""
    if blank and pen.weight == style.weight == "":
        style = style._replace(ink=pen.ink)  # a space shows no ink, so any will do
    parts = list(zip(pen, style, strict=True))
    if any(had and not wants for had, wants in parts) or pen.weight not in ("", style.weight):
        return f"{CSI}{';'.join(['0', *filter(None, style)])}m", style
    changes = [wants for had, wants in parts if had != wants]
    return f"{CSI}{';'.join(changes)}m" if changes else "", style


def _is_narrow_everywhere(text: str) -> bool:
    """Terminals disagree on the width of emoji and many scripts, but not on Latin text or box drawing."""
    return len(text) == 1 and (text < "\u0300" or "\u2500" <= text <= "\u25a0")
