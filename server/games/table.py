"""The games that `play NAME` starts, and that a port can open with."""

from .dig import Dig
from .game import Game
from .marks import Marks

GAMES: dict[str, type[Game]] = {
    "marks": Marks,
    "dig": Dig,
}
