"""An unfinished game as JSON: its explicit layout and the state of each cell, never a seed or a pickle.

It holds state and not a list of moves, so no amount of flagging and unflagging makes it grow.
Sets of cells are written as in a board code: hexadecimal, with bit (row × width + column) for a cell.
"""

import json
import logging
from typing import Any

from ..engine.classic import ClassicGame, Layout
from ..engine.level import Level
from ..engine.minefield import Minefield
from ..play.records import SavedGame

log = logging.getLogger(__name__)


def encode(saved: SavedGame) -> str:
    game, layout, grid = saved.game, saved.game.layout, saved.game.level.grid
    return json.dumps(
        {
            "level": [game.level.width, game.level.height, game.level.mines],
            "mines": f"{grid.pack(layout.field.mines):x}" if layout else None,
            "first": grid.locate(layout.first) if layout else None,
            "opened": f"{grid.pack(game.opened):x}",
            "flags": f"{grid.pack(game.flags):x}",
            "moves": game.moves,
            "no_guess": saved.no_guess,
            "category": saved.category,
            "day": saved.day,
            "started": saved.started,
            "turns": saved.turns,
            "unranked": saved.unranked,
        }
    )


def decode(text: str) -> SavedGame | None:
    """None if it is damaged, which should cost the player one game and not their name."""
    try:
        return _saved_game(json.loads(text))
    except (ValueError, LookupError, TypeError):
        log.error("a saved game is damaged, and was dropped")
        return None


def _saved_game(data: dict[str, Any]) -> SavedGame:
    level = Level(*data["level"])
    mines, opened, flags = (
        level.grid.unpack(int(data[key] or "0", 16)) for key in ("mines", "opened", "flags")
    )
    layout = Layout(Minefield(level.grid, mines), level.grid.cell(*data["first"])) if mines else None
    game = ClassicGame(level, layout, opened=opened, flags=flags, moves=data["moves"])
    return SavedGame(
        game,
        data["no_guess"],
        data["category"],
        data["day"],
        data["started"],
        data["turns"],
        data["unranked"],
    )
