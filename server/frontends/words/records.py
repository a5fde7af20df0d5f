"""Scores, history and a player's figures, put into words."""

from collections.abc import Sequence
from datetime import UTC, datetime
from math import ceil
from statistics import mean, median

from ...play.events.records import Forgotten, HistoryListed, ScoresListed, StatsListed
from ...play.language.notation import PRESETS
from ...play.language.text import counted
from ...play.persistence.data import Result, Tally
from .dispatch import wording

_BARS = "▁▂▃▄▅▆▇█"
_NO_ID = "-"


@wording.register
def _(event: ScoresListed) -> str:
    lines = [f"Best times, {event.ranking}" + ("; replay ID shows one:" if _can_be_watched(event) else ":")]
    lines += [
        f"{score.place:3}. {score.seconds:8.2f} s  3BV {score.bbbv:<3}  {score.id or _NO_ID:8}  {score.name}"
        for score in event.scores
    ]
    if not event.scores:
        yet = f"No times yet for {event.ranking}. Take a name, and win!"
        lines = [f"No times for {event.ranking}." if event.closed else yet]
    if event.next_board_seconds is not None:
        hours, minutes = divmod(ceil(event.next_board_seconds / 60), 60)
        wait = f"{hours} h {minutes} min" if hours else f"{minutes} min"
        lines.append(f"The next board comes in {wait}, at midnight UTC.")
    return "\n".join(lines)


def _can_be_watched(event: ScoresListed) -> bool:
    return any(score.id for score in event.scores) and (event.closed or event.next_board_seconds is None)


@wording.register
def _(event: HistoryListed) -> str:
    if not event.games:
        first = "You have not finished a game yet. Type play to start one."
        return first if event.page == 1 else f"Your history has no page {event.page}."
    lines = [f"{'Id':8}  {'Ended (UTC)':16}  {'Game':19}  {'':4} {'Time':>10}  3BV", *map(_row, event.games)]
    more = f" Older games: history {event.page + 1}." if event.has_more else ""
    return "\n".join([*lines, f"Type replay ID to watch one, or review ID for advice.{more}"])


def _row(game: Result) -> str:
    ended = datetime.fromtimestamp(game.ended, UTC).strftime("%Y-%m-%d %H:%M")
    is_plain = game.category.split()[0] in (*PRESETS, "daily")
    what = game.category if is_plain or not game.level else f"{game.category} {game.level}"
    return (
        f"{game.id or _NO_ID:8}  {ended}  {what:19}  {'won' if game.won else 'lost':4}"
        f" {game.seconds:8.2f} s  {game.bbbv:3}{'  ranked' if game.ranking else ''}"
    )


@wording.register
def _(event: StatsListed) -> str:
    tallies, races, streak = event.career.tallies, event.career.races, event.streak
    total = Tally.total(tallies.values())
    lines = [f"{event.name or 'As a guest'}: played {total.played}, won {total.won}."]
    for category, tally in sorted(tallies.items()):
        best = "" if tally.best is None else f", best ranked time {tally.best:.2f} s"
        lines.append(f"  {category:20} played {tally.played}, won {tally.won}{best}")
    if races.played:
        lines.append(f"Races: played {races.played}, won {races.won}.")
    if streak.longest:
        lines.append(f"Daily streak: {counted(streak.days, 'day')} (longest {streak.longest}).")
    if event.times or event.mistakes[1:]:
        lines.append("Your latest games, oldest first. Lower is better:")
    for category, seconds in event.times.items():
        before, lately = map(median, _halves(seconds))
        # One game that was left overnight must not flatten all the others.
        bars = _chart(seconds, min(seconds), min(max(seconds), 3 * median(seconds)))
        lines.append(f"  {category:20} {bars:20}  from {before:.1f} s to {lately:.1f} s a win")
    if event.mistakes[1:]:
        before, lately = map(mean, _halves(event.mistakes))
        bars = _chart(event.mistakes, 0, max(*event.mistakes, 3))
        lines.append(f"  {'mistakes':20} {bars:20}  from {before:.1f} to {lately:.1f} a game")
    if tallies or races.played:
        lines.append("Type history for the games themselves.")
    return "\n".join(lines)


def _halves(values: Sequence[float]) -> tuple[Sequence[float], Sequence[float]]:
    return values[: len(values) // 2], values[len(values) // 2 :]


def _chart(values: Sequence[float], low: float, high: float) -> str:
    scale = (len(_BARS) - 1) / (high - low) if high > low else 0
    return "".join(_BARS[round((min(value, high) - low) * scale)] for value in values)


@wording.register
def _(event: Forgotten) -> str:
    return f"{event.name} is erased, with all its games, and the name is free. You are a new guest."
