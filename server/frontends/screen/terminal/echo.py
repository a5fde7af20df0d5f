"""What the bundled client is told of a frame, so that it can echo keys before the server answers them.

The client has no rules and draws no board. It moves the terminal's own cursor, and writes on the bottom row.
frontends/private.py lists the fields.
"""

from functools import lru_cache

from ....engine.grid import Cell
from ....play.scene import Action
from ....protocols.canvas import CSI, PLAIN, TO_COLUMN, TO_ROW
from ....protocols.keys import key_escape_sequences
from ..keys import COMMAND_KEY, CURSOR_STEPS
from ..parts import ScreenParts
from .viewport import Viewport

_STILL_KEYS = dict.fromkeys((" ", "f"), (0, 0))  # These act on the cursor's cell, and leave it there.


def echo_hints(
    parts: ScreenParts, viewport: Viewport | None, cell: Cell | None, bottom: int
) -> dict[str, object]:
    """Return where the board's cursor and the command line are, and what each key would do to them."""
    hints: dict[str, object] = {
        "cursor": None,
        "line": None,
        "clear": f"{TO_ROW[bottom]}{TO_COLUMN[0]}{PLAIN}{CSI}2K",
    }
    if line := parts.command_line:
        prompt = f":{line.command_prefix}"
        return hints | {"line": None if line.after else (prompt, line.before), "prompts": {}}
    hints["prompts"] = _prompts(parts.actions)
    if cell is None or not (viewport and (place := viewport.screen_position(cell))):
        return hints
    # A cell's sign is in its second column.
    width = viewport.cell_width
    return hints | {
        "cell": cell,
        "cursor": (place[0], place[1] + 1),
        "bounds": (
            viewport.y,
            viewport.x + 1,
            viewport.screen_bottom_y - 1,
            viewport.screen_right_x - width + 1,
        ),
        "steps": _steps(parts.actions, width),
    }


def _prompts(actions: tuple[Action, ...]) -> dict[str, str]:
    """Return the start of the command line, by each key that opens it."""
    asking = {action.key: f":{action.command}" for action in actions if action.takes_text}
    return asking | {COMMAND_KEY.key: ":"}


@lru_cache(maxsize=64)
def _steps(actions: tuple[Action, ...], cell_width: int) -> dict[str, tuple[int, int]]:
    """Return the screen rows and columns that each key moves the cursor, by what a terminal sends for it."""
    taken = {action.key for action in actions if action.command}  # A replay has its own use for the arrows.
    return {
        spelling: (down, right * cell_width)
        for key, (down, right) in (CURSOR_STEPS | _STILL_KEYS).items()
        if key not in taken
        for spelling in key_escape_sequences(key)
    }
