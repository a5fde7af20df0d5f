"""The lobby's menu. Each entry is a command line, so the menu has no rules of its own."""

from dataclasses import dataclass
from typing import NamedTuple

from ...play.notation import PRESETS
from ...protocols.canvas import PLAIN, Canvas
from .theme import Theme
from .viewport import follow

_WIDTH, _NOTE_COLUMN = 60, 25
_TITLE = "M I N E S W E E P E R"


class Entry(NamedTuple):
    label: str
    note: str
    command: str  # one that ends in a space is left for the player to finish

    @property
    def takes_level(self) -> bool:
        return "{level}" in self.command


_ENTRIES = (
    *(
        Entry(
            name.capitalize(),
            f"{level.width}x{level.height}, {level.mines} mines, no guessing",
            f"play {name}",
        )
        for name, level in PRESETS.items()
    ),
    Entry("Daily board", "the same for everyone today", "daily"),
    Entry("Open a race", "< {level} >", "race {level}"),
    Entry("Open a co-op room", "< {level} >", "coop {level}"),
    Entry("Join a room", "with a friend's code", "join "),
    Entry("Watch a room", "with a friend's code", "watch "),
    Entry("Scores", "< {level} >", "scores {level}"),
    Entry("Daily scores", "today's best times", "scores daily"),
    Entry("Your record", "games played and won", "stats"),
    Entry("Take a name", "to keep your scores", "name "),
    Entry("Log in", "with your key", "login "),
    Entry("Help", "the keys", "help keys"),
    Entry("Quit", "", "quit"),
)


@dataclass(slots=True)
class Menu:
    selected: int = 0
    level: int = 0
    _top: int = 0  # the screen row of the first visible entry
    _left: int = 0
    _visible: range = range(0)

    @property
    def command(self) -> str:
        return self._filled(_ENTRIES[self.selected].command)

    def move(self, down: int, right: int) -> None:
        self.selected = min(max(self.selected + down, 0), len(_ENTRIES) - 1)
        if _ENTRIES[self.selected].takes_level:
            self.level = (self.level + right) % len(PRESETS)

    def click(self, y: int, x: int) -> bool:
        """Whether that chose an entry. A click on a level only changes the level."""
        index = self._visible.start + y - self._top
        if index not in self._visible:
            return False
        self.selected = index
        if _ENTRIES[index].takes_level and x >= self._left + _NOTE_COLUMN:
            self.move(0, 1)
            return False
        return True

    def draw(self, canvas: Canvas, theme: Theme, top: int, height: int) -> None:
        if height >= len(_ENTRIES) + 3:
            top += (height - len(_ENTRIES) - 3) // 2
            canvas.centre(top + 1, _TITLE, theme.accent)
            top += 3
        self._top, self._visible = top, follow(self.selected, self._visible.start, height, len(_ENTRIES))
        x = self._left = max((canvas.width - _WIDTH) // 2, 0)
        for y, index in enumerate(self._visible, top):
            entry, chosen = _ENTRIES[index], index == self.selected
            canvas.write(y, x, f" {'>' if chosen else ' '} {entry.label:20}", theme.bar if chosen else PLAIN)
            canvas.write(y, x + _NOTE_COLUMN, self._filled(entry.note), theme.faint)

    def _filled(self, text: str) -> str:
        return text.format(level=list(PRESETS)[self.level])
