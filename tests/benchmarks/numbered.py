"""How many of the boards `play expert random number N`, for N from 1 to 1,000, following `hint` wins.

They are played as in win_rate.py, with no server. `hint` counts steps and not time, so the result is the same
on every machine.
"""

from server.engine.level import EXPERT
from server.games.numbered import BoardBits
from server.play.jobs import random_layout

from .win_rate import play

BOARDS = 1000


def main():
    wins = 0
    for number in range(1, BOARDS + 1):
        layout = random_layout(EXPERT, EXPERT.centre, BoardBits(EXPERT, number, no_guess=False))
        wins += play(layout.field, [], layout.first)
    print(f"Following hint wins {wins} of the random Expert boards 1 to {BOARDS:,}")
