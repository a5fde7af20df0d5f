"""How far a player has come with the coach."""

from dataclasses import dataclass


@dataclass(slots=True)
class Study:
    lesson: int = 1  # the one that `learn` opens
    streak: int = 0  # puzzles solved in a row
