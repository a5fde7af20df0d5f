"""The line of keys at the foot of the screen. Clicking an entry presses its key."""

from functools import lru_cache
from typing import NamedTuple

from ...play.room import Member
from ...play.session import Session
from ...protocols.canvas import Line, glyphs
from .scene import Scene
from .theme import Theme

_GAP = 2
_ALWAYS_KEPT = 2  # the last entries: a narrow window drops those before them
_PRESSES = {"space": " ", "esc": "escape", "arrows": "", "shift-drag": ""}


class Entry(NamedTuple):
    key: str
    meaning: str

    @property
    def width(self) -> int:
        return len(self.key) + 1 + len(self.meaning) + _GAP


_MOVES = Entry("space", "open"), Entry("f", "flag")
_SOLO = *_MOVES, Entry("?", "hint"), Entry("o", "odds"), Entry("n", "new"), Entry("m", "menu")
_MENU = Entry("arrows", "choose"), Entry("enter", "go")
_ROOM = Entry("t", "talk"), Entry("v", "room"), Entry("m", "leave")
_CLOSE, _SCROLL, _COPY = Entry("space", "close"), Entry("arrows", "more"), Entry("shift-drag", "copy")


def entries(session: Session, scene: Scene) -> tuple[Entry, ...]:
    """Those that apply now, as far as they fit."""
    shown = [
        *_of_the_moment(session, scene),
        Entry(":", "command"),
        Entry("q", "quit" if scene.raw else "lines"),
    ]
    while sum(entry.width for entry in shown) - _GAP > scene.width and len(shown) > _ALWAYS_KEPT:
        del shown[-_ALWAYS_KEPT - 1]
    return tuple(shown)


def _of_the_moment(session: Session, scene: Scene) -> tuple[Entry, ...]:
    activity = session.activity
    if scene.unconfirmed:
        return Entry("enter", "yes"), Entry("esc", "no")
    if scene.page:
        return _CLOSE, *[_SCROLL] * scene.page_overflows, *[_COPY] * bool(scene.page.key)
    if isinstance(activity, Member):
        room = activity.room
        return *_MOVES * room.is_playing(activity), *[Entry("n", "start")] * (activity is room.host), *_ROOM
    return _SOLO if activity else _MENU


@lru_cache(maxsize=64)
def drawn(shown: tuple[Entry, ...], width: int, theme: Theme) -> Line:
    line = glyphs(" " * _indent(shown, width))
    for key, meaning in shown:
        line += glyphs(key, theme.accent) + glyphs(f" {meaning}{' ' * _GAP}", theme.faint)
    return line[:-_GAP]


def key_at(shown: tuple[Entry, ...], width: int, column: int) -> str:
    """Empty where a click means nothing."""
    column -= _indent(shown, width)
    for entry in shown:
        if 0 <= column < entry.width - _GAP:
            return _PRESSES.get(entry.key, entry.key)
        column -= entry.width
    return ""


def _indent(shown: tuple[Entry, ...], width: int) -> int:
    return max((width + _GAP - sum(entry.width for entry in shown)) // 2, 0)
