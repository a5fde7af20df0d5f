"""The answer to one command. Each view shows it in its own way."""

from collections.abc import Coroutine
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..engine.dig import DigGame
from ..engine.marks import MarksGame
from ..solver.hint import Hint
from ..solver.odds import Odds
from .records import Score, Tally


@dataclass(frozen=True, slots=True)
class Reply:
    text: str = ""
    ok: bool = True
    look: bool = False  # show the game or the room as well
    closes: bool = False
    finished: MarksGame | DigGame | None = None  # just ended, and so no longer the session's game
    hint: Hint | None = None
    odds: Odds | None = None
    key: str | None = None
    scores: list[Score] | None = None
    tallies: dict[str, Tally] | None = None


LOOK = Reply(look=True)

# A command that has to wait returns a coroutine, and the player's later lines wait behind it.
Pending: TypeAlias = Coroutine[Any, Any, Reply]
Outcome: TypeAlias = Reply | Pending


class RefusedError(Exception):
    """The line changed nothing. The message is one line for the player, and names the cause."""
