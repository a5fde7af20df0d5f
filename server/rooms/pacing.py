"""Matches the pace of a quick room's computers to its people's.

Computers follow recent pace and not the rating. A rating takes many rounds to find its level, and a fast
newcomer would have no challenge until then.
"""

from collections.abc import Sequence
from itertools import cycle
from statistics import median

from ..play.run import Run
from ..play.session import Session
from .bot import Bot, skill_for_pace
from .member import Member

NEWCOMERS_PACE = 0.3  # Every pace is in 3BV a second.
SLOWEST_PACE = 0.05
FASTEST_PACE = 6.0
PACES_REMEMBERED = 5

# A computer's pace is its person's times one of these, so that someone alone has a rival on either side.
_FACTORS = 1.0, 1.1, 1 / 1.1


def remember_pace(session: Session, run: Run) -> None:
    """Add a finished game's pace to a person's recent ones. One line of moves shows no pace."""
    if run.turns > 1 and run.seconds:
        # A lost game counts for the part of the board that was solved.
        pace = run.game.field.bbbv(run.game.opened) / run.seconds
        paces = (*session.state.paces, round(pace, 4))[-PACES_REMEMBERED:]
        session.state = session.state._replace(paces=paces)
        session.save()


def adapt_computer_paces(computers: Sequence[Member], people: Sequence[Member]) -> None:
    """Give each computer a pace near that of one of the people, taking those who are present in turn."""
    sessions = [
        each.session for each in people if each.session and each.is_present_or_dropped and not each.program
    ]
    usual_paces = [median(session.state.paces or [NEWCOMERS_PACE]) for session in sessions]
    for seat, usual, factor in zip(computers, cycle(usual_paces or [NEWCOMERS_PACE]), cycle(_FACTORS)):
        bot = seat.computer
        assert isinstance(bot, Bot)
        bot.skill = skill_for_pace(_within_range(_within_range(usual) * factor))


def _within_range(pace: float) -> float:
    return min(max(pace, SLOWEST_PACE), FASTEST_PACE)
