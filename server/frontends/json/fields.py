"""The fields that an event adds to its object. Programs depend on every name."""

from functools import singledispatch
from typing import Any, TypeAlias

from ...play.events.base import Event, Refused
from ...play.events.games import HintGiven, OddsGiven
from ...play.events.players import NameClaimed, TicketShown
from ...play.language.notation import cell_name
from ..words import describe

Json: TypeAlias = dict[str, Any]


@singledispatch
def fields_of(event: Event) -> Json:
    return {}


@fields_of.register
def _(event: Refused) -> Json:
    return {"error": event.code}


@fields_of.register
def _(event: TicketShown) -> Json:
    return {"ticket": event.ticket}


@fields_of.register
def _(event: HintGiven) -> Json:
    hint, cell = event.hint, cell_name(event.position.grid, event.hint.cell)
    return {"hint": {"cell": cell, "chance": hint.chance, "exact": hint.exact, "reason": describe(event)}}


@fields_of.register
def _(event: OddsGiven) -> Json:
    grid, chances = event.position.grid, sorted(event.odds.chances.items())
    return {"odds": {cell_name(grid, cell): chance for cell, chance in chances}, "exact": event.odds.exact}


@fields_of.register
def _(event: NameClaimed) -> Json:
    return {"key": event.key}
