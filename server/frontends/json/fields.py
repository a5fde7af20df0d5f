"""The fields that each kind of event adds to its JSON object. Programs depend on every name."""

from dataclasses import asdict
from functools import singledispatch
from typing import Any, TypeAlias

from ...engine.classic import GameStatus, TimedMove
from ...play.events.base import Event, Refused
from ...play.events.games import HintGiven, OddsGiven
from ...play.events.learning import GameReviewed, LessonShown, PuzzleShown, ReplayStep
from ...play.events.matches import MatchesListed, MatchExported, MatchShown
from ...play.events.players import NameClaimed, TicketShown
from ...play.events.ratings import RatingsListed
from ...play.events.records import HistoryListed, ScoresListed, StatsListed
from ...play.events.rooms import ChatMessage, RoomsListed
from ...play.language.notation import cell_name, format_level_size
from ...play.persistence.data import WinTally
from ..words import event_as_text

JsonObject: TypeAlias = dict[str, Any]


@singledispatch
def event_json_fields(event: Event) -> JsonObject:
    """Return the fields that an event adds to its JSON object. Kinds with any register a function."""
    return {}


@event_json_fields.register
def _(event: Refused) -> JsonObject:
    return {"error": event.code}


@event_json_fields.register
def _(event: TicketShown) -> JsonObject:
    return {"ticket": event.ticket}


@event_json_fields.register
def _(event: HintGiven) -> JsonObject:
    hint = event.hint
    cell = cell_name(event.position.grid, event.hint.cell)
    return {
        "hint": {"cell": cell, "chance": hint.chance, "exact": hint.exact, "reason": event_as_text(event)}
    }


@event_json_fields.register
def _(event: OddsGiven) -> JsonObject:
    grid = event.position.grid
    chances = sorted(event.odds.chances.items())
    return {"odds": {cell_name(grid, cell): chance for cell, chance in chances}, "exact": event.odds.exact}


@event_json_fields.register
def _(event: NameClaimed) -> JsonObject:
    return {"key": event.key}


# Reviews, replays, lessons and puzzles


@event_json_fields.register
def _(event: GameReviewed) -> JsonObject:
    def move(number: int, step: TimedMove) -> JsonObject:
        judgement = event.review.judgements.get(number)
        return {
            "move": "chord" if number in event.review.chords else step.verb.name.lower(),
            "cell": cell_name(event.game.level.grid, step.cell),
            "seconds": step.seconds,
            "verdict": judgement.verdict if judgement else None,
            "chance": judgement.chance if judgement else None,
            "exact": judgement.has_exact_chance if judgement else None,
        }

    return {"review": {"id": event.game.id, "moves": [move(*each) for each in enumerate(event.steps, 1)]}}


@event_json_fields.register
def _(event: ReplayStep) -> JsonObject:
    return {
        "replay": {"id": event.game.id, "name": event.game.name, "step": event.step, "steps": event.steps}
    }


@event_json_fields.register
def _(event: LessonShown) -> JsonObject:
    return {"lesson": {"number": event.number, "of": event.of, "done": event.done}}


@event_json_fields.register
def _(event: PuzzleShown) -> JsonObject:
    return {"puzzle": {"kind": event.kind, "state": event.state, "streak": event.streak}}


# Scores, history and statistics


@event_json_fields.register
def _(event: ScoresListed) -> JsonObject:
    return {
        "scores": [{"name": s.name, "seconds": s.seconds, "bbbv": s.bbbv, "id": s.id} for s in event.scores]
    }


@event_json_fields.register
def _(event: RatingsListed) -> JsonObject:
    return {
        "ratings": [
            {"name": name, "rating": round(rating.value), "rounds": rating.rounds}
            for name, rating in event.names
        ]
    }


@event_json_fields.register
def _(event: HistoryListed) -> JsonObject:
    return {
        "history": [
            {
                "id": game.id,
                "level": game.level,
                "state": GameStatus.WON if game.won else GameStatus.LOST,
                "seconds": game.seconds,
                "bbbv": game.bbbv,
                "ranked": game.ranking is not None,
                "ended": game.ended,
                "place": game.place,
                "racers": game.racers,
            }
            for game in event.games
        ]
    }


@event_json_fields.register
def _(event: StatsListed) -> JsonObject:
    tallies = event.lifetime.tallies
    races = event.lifetime.races
    rating = event.rating
    total = WinTally.combine(tallies.values())
    return {
        "stats": {
            "played": total.played,
            "won": total.won,
            "levels": {category: asdict(tally) for category, tally in sorted(tallies.items())},
            "races": {"played": races.played, "won": races.won},
            "streak": event.streak._asdict(),
            "times": event.times,
            "mistakes": event.mistakes,
            "rating": {
                "value": round(rating.value),
                "deviation": round(rating.deviation),
                "rounds": rating.rounds,
            },
        }
    }


# Rooms


@event_json_fields.register
def _(event: ChatMessage) -> JsonObject:
    return {"from": event.who, "message": event.words}


@event_json_fields.register
def _(event: RoomsListed) -> JsonObject:
    rooms = [
        {"code": code, "kind": kind, "level": format_level_size(level), "state": state, "players": players}
        for code, kind, level, state, players, _ in event.rooms
    ]
    return {"rooms": rooms, "online": event.online}


# Matches


@event_json_fields.register
def _(event: MatchShown) -> JsonObject:
    return {"match": _match_json(event)}


@event_json_fields.register
def _(event: MatchExported) -> JsonObject:
    return {"match": _match_json(event), "csv": event.csv}


@event_json_fields.register
def _(event: MatchesListed) -> JsonObject:
    matches = [
        {"id": each.id, "rounds": each.rounds, "over": each.over, "ended": each.ended, "place": each.place}
        for each in event.matches
    ]
    return {"matches": matches}


def _match_json(event: MatchShown | MatchExported) -> JsonObject:
    match = event.table
    table = [{"place": r.place, "name": r.name, "points": r.points, "rounds": r.rounds} for r in match.racers]
    league = None
    if match.league is not None:
        league = [{"place": each.place, "name": each.name, "points": each.points} for each in match.league]
    return {"id": match.id, "rounds": match.rounds, "over": event.over, "table": table, "league": league}
