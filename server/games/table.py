"""The games that `play NAME` starts, and that a port can open with."""

from .dig import DigGame
from .marks import MarksGame
from .text_game import TextGame

GAMES: dict[str, type[TextGame]] = {
    "marks": MarksGame,
    "dig": DigGame,
}
