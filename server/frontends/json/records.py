"""The fields of `scores`, `history` and `stats`."""

from dataclasses import asdict

from ...engine.classic import State
from ...play.events.records import HistoryListed, ScoresListed, StatsListed
from ...play.persistence.data import Tally
from .fields import Json, fields_of


@fields_of.register
def _(event: ScoresListed) -> Json:
    return {
        "scores": [{"name": s.name, "seconds": s.seconds, "bbbv": s.bbbv, "id": s.id} for s in event.scores]
    }


@fields_of.register
def _(event: HistoryListed) -> Json:
    return {
        "history": [
            {
                "id": game.id,
                "level": game.level,
                "state": State.WON if game.won else State.LOST,
                "seconds": game.seconds,
                "bbbv": game.bbbv,
                "ranked": game.ranking is not None,
                "ended": game.ended,
            }
            for game in event.games
        ]
    }


@fields_of.register
def _(event: StatsListed) -> Json:
    tallies, races = event.career.tallies, event.career.races
    total = Tally.total(tallies.values())
    return {
        "stats": {
            "played": total.played,
            "won": total.won,
            "levels": {category: asdict(tally) for category, tally in sorted(tallies.items())},
            "races": {"played": races.played, "won": races.won},
            "streak": event.streak._asdict(),
            "times": event.times,
            "mistakes": event.mistakes,
        }
    }
