"""How many of the boards `play expert random number N`, for N from 1 to 1,000, following `hint` wins.

They are played as in win_rate.py, with no server. `hint` counts steps and not time, so the result is the same
on every machine.
"""

from server.engine.level import EXPERT
from server.games.numbered import NumberedBoardRandomBits
from server.play.jobs import random_layout

from .win_rate import play

BOARDS = 1000


def wins(boards):
    streams = (NumberedBoardRandomBits(EXPERT, number, no_guess=False) for number in range(1, boards + 1))
    layouts = (random_layout(EXPERT, EXPERT.centre, bits) for bits in streams)
    return sum(play(layout.field, [], layout.first) for layout in layouts)


def main():
    print(f"Following hint wins {wins(BOARDS)} of the random Expert boards 1 to {BOARDS:,}")
