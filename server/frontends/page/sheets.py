"""Describes the page's sheets. Each has a title, and a list such as the scores has an address and tabs."""

from collections import Counter
from dataclasses import replace
from functools import singledispatch
from itertools import takewhile
from typing import NamedTuple

from ...play.events.base import Event
from ...play.events.learning import GameReviewed
from ...play.events.matches import MatchesListed, MatchShown
from ...play.events.players import NameClaimed
from ...play.events.ratings import RatingsListed
from ...play.events.records import HistoryListed, ScoresListed, StatsListed
from ...play.events.rooms import RoomsListed
from ...play.language.notation import PRESETS
from ...play.message import CopyableText, Figure, Figures, Heading, Message, Paragraph, Table
from ...solver.verdict import MoveVerdict
from ..words.matches import match_points_table
from ..words.verdicts import review_details
from .addresses import scores_address
from .messages import JsonObject, message_json
from .stats import stats_sheet_message

_SCORE_TABS = tuple((name, f"/scores/{name}") for name in (*PRESETS, "daily", "rating"))
_RECORD_TABS = (("stats", "/stats"), ("games", "/history"), ("matches", "/matches"))
_VERDICTS = {
    MoveVerdict.SAFE: "Safe",
    MoveVerdict.FORCED: "Forced guess",
    MoveVerdict.NEEDLESS: "Needless guess",
    MoveVerdict.BLUNDER: "Blunder",
}


class SheetContent(NamedTuple):
    """How the page presents a reply that gets a sheet."""

    title: str
    message: Message
    address: str = ""
    tabs: tuple[tuple[str, str], ...] = ()  # Each is a label and an address.


@singledispatch
def sheet_content(subject: Event | None, message: Message) -> SheetContent:
    """Return the content of the sheet about an event. By default an opening heading becomes the title."""
    if message.parts and isinstance(heading := message.parts[0], Heading):
        return SheetContent(heading.text, Message(*message.parts[1:]))
    return SheetContent("", message)


def event_has_own_sheet(event: Event) -> bool:
    """Return whether an event has sheet content of its own, and so gets a sheet even with little to say."""
    return sheet_content.dispatch(type(event)) is not sheet_content.dispatch(Event)


def sheet_json(subject: Event | None, message: Message) -> JsonObject:
    """Return a sheet's title, parts, address and tabs."""
    title, shown, address, tabs = sheet_content(subject, message)
    return {"title": title, "parts": message_json(shown), "address": address, "tabs": tabs}


@sheet_content.register
def _(subject: ScoresListed, message: Message) -> SheetContent:
    address = scores_address(subject.ranking)
    return SheetContent(f"Best times, {subject.ranking}", _without_headings(message), address, _SCORE_TABS)


@sheet_content.register
def _(subject: RatingsListed, message: Message) -> SheetContent:
    return SheetContent("Best ratings", _without_headings(message), "/scores/rating", _SCORE_TABS)


@sheet_content.register
def _(subject: MatchesListed, message: Message) -> SheetContent:
    return SheetContent("Your matches", _without_headings(message), "/matches", _RECORD_TABS)


@sheet_content.register
def _(subject: MatchShown, message: Message) -> SheetContent:
    match = subject.table
    content = sheet_content(None, message)
    parts = list(content.message.parts)
    # A terminal spreads a long match over several tables, but the page can scroll one.
    if isinstance(first := parts[0], Table):
        count = len(list(takewhile(lambda part: isinstance(part, Table), parts)))
        parts[:count] = [replace(match_points_table(match, 0, match.rounds), own_row=first.own_row)]
    # What can be done with the match comes first, since a class's rows would hide it.
    paragraphs = [part for part in parts if isinstance(part, Paragraph)]
    actions = [part for part in paragraphs if not all(isinstance(span, str) for span in part.spans)]
    link = CopyableText(f"{subject.page}/m/{match.id}") if subject.page else None
    spans = [span for part in actions for span in part.spans if not isinstance(span, str)]
    tables = (part for part in parts if part not in actions)
    return SheetContent(content.title, Message(Paragraph(*spans), *tables, link), f"/m/{match.id}")


@sheet_content.register
def _(subject: HistoryListed, message: Message) -> SheetContent:
    address = f"/history/{subject.page}" if subject.page > 1 else "/history"
    return SheetContent("Your games", message, address, _RECORD_TABS)


@sheet_content.register
def _(subject: StatsListed, message: Message) -> SheetContent:
    return SheetContent("Your stats", stats_sheet_message(subject), "/stats", _RECORD_TABS)


@sheet_content.register
def _(subject: RoomsListed, message: Message) -> SheetContent:
    return SheetContent("Public rooms", _without_headings(message), "/rooms")


@sheet_content.register
def _(subject: GameReviewed, message: Message) -> SheetContent:
    game = subject.game
    title = f"Review: {game.state} in {game.seconds:.2f} s"
    counts = Counter(judgement.verdict for judgement in subject.review.judgements.values())
    verdicts = Figures(tuple(Figure(label, str(counts[verdict])) for verdict, label in _VERDICTS.items()))
    address = f"/review/{game.id}" if game.id else ""
    return SheetContent(title, Message(verdicts, review_details(subject)), address)


@sheet_content.register
def _(subject: NameClaimed, message: Message) -> SheetContent:
    shown = Message(
        "This browser remembers you. To play anywhere else you need this secret key, so keep a copy.",
        CopyableText(subject.key, secret=True),
        f"{subject.former} keeps its own scores and key." if subject.former else None,
    )
    return SheetContent(f"You are now {subject.name}", shown)


def _without_headings(message: Message) -> Message:
    return Message(*(part for part in message.parts if not isinstance(part, Heading)))
