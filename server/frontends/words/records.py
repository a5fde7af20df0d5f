"""Scores, history and a player's figures, put into words."""

from collections.abc import Mapping, Sequence
from math import ceil
from statistics import mean, median

from ...play.events.records import HistoryListed, OwnNameErased, RecentWinAverages, ScoresListed, StatsListed
from ...play.language.notation import PRESETS
from ...play.language.text import ordinal, pluralise
from ...play.message import (
    Chart,
    Heading,
    Message,
    Offer,
    Paragraph,
    PlayerName,
    RecordId,
    Seconds,
    Table,
    TextColumnFormat,
    Timestamp,
    Value,
)
from ...play.persistence.data import LATEST_WINS, Result, WinTally
from ...play.persistence.rankings import DAILY, stats_category
from .dispatch import event_wording
from .ratings import rating_sentence

_NO_ID = "-"
_CATEGORIES_WITH_ONE_LEVEL = {
    DAILY,
    *(stats_category(level, no_guess=no_guess) for level in PRESETS.values() for no_guess in (True, False)),
}
_SCORE_COLUMNS = (
    TextColumnFormat("", 3, right_aligned=True),
    TextColumnFormat(". ", 10, right_aligned=True),
    TextColumnFormat("  3BV ", 3),
    TextColumnFormat("  ", 8),
    TextColumnFormat("  "),
)
_HISTORY_HEADING = f"{'Id':8}  {'Ended (UTC)':16}  {'Game':19}  {'':4} {'Time':>10}  3BV"
_HISTORY_COLUMNS = (
    TextColumnFormat("", 8),
    TextColumnFormat("  "),
    TextColumnFormat("  ", 19),
    TextColumnFormat("  ", 4),
    TextColumnFormat(" ", 10, right_aligned=True),
    TextColumnFormat("  ", 3, right_aligned=True),
    TextColumnFormat("  "),
)
_MEANS_HEADING = f"  {'':20} Wins {'Time':>10}  3BV/s  Efficiency"
_MEANS_COLUMNS = (
    TextColumnFormat("  ", 20),
    TextColumnFormat(" ", 4, right_aligned=True),
    TextColumnFormat(" ", 10, right_aligned=True),
    TextColumnFormat("  ", 5, right_aligned=True),
    TextColumnFormat("  ", 10, right_aligned=True),
)
_TALLY_COLUMNS = (
    TextColumnFormat("  ", 20),
    TextColumnFormat(" played "),
    TextColumnFormat(", won "),
    TextColumnFormat(", best ranked time "),
)


@event_wording.register
def _(event: ScoresListed) -> Message:
    return Message(_best_times(event), _next_board(event.next_board_seconds))


def _best_times(event: ScoresListed) -> Message:
    if not event.scores:
        if event.closed:
            return Message(f"No times for {event.ranking}.")
        return Message(f"No times yet for {event.ranking}. The first win by a name tops the list.")
    ending = "; replay ID shows one:" if _can_be_watched(event) else ":"
    rows = tuple(
        (score.place, Seconds(score.seconds), score.bbbv, _record_id(score.id), PlayerName(score.name))
        for score in event.scores
    )
    return Message(
        Heading(f"Best times, {event.ranking}", ending),
        Table(("Place", "Time", "3BV", "Id", "Name"), rows, text_columns=_SCORE_COLUMNS),
    )


def _can_be_watched(event: ScoresListed) -> bool:
    return not event.secret and any(score.id for score in event.scores)


def _record_id(record_id: str | None) -> str:
    return RecordId(record_id) if record_id else _NO_ID


def _next_board(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    hours, minutes = divmod(ceil(seconds / 60), 60)
    wait = f"{hours} h {minutes} min" if hours else f"{minutes} min"
    return f"The next board comes in {wait}, at midnight UTC."


@event_wording.register
def _(event: HistoryListed) -> Message:
    if not event.games:
        if event.page > 1:
            return Message(f"Your history has no page {event.page}.")
        return Message(Paragraph("You have not finished a game yet.", Offer("Play", "play", "to start one")))
    next_page = f"history {event.page + 1}"
    return Message(
        Table(
            ("Id", "Ended", "Game", "Result", "Time", "3BV", "Rank"),
            tuple(map(_history_row, event.games)),
            text_columns=_HISTORY_COLUMNS,
            text_heading=_HISTORY_HEADING,
        ),
        Paragraph(
            Offer("Replay", "replay", "to watch one", argument="ID"),
            Offer("Review", "review", "for advice", argument="ID"),
            Offer("Older games", next_page, "for older games", sentence=f"Older games: {next_page}.")
            if event.has_more
            else None,
        ),
    )


def _history_row(game: Result) -> tuple[Value, ...]:
    kind = game.category
    if game.level and kind not in _CATEGORIES_WITH_ONE_LEVEL:
        kind += f" {game.level}"
    return (
        _record_id(game.id),
        Timestamp(game.ended),
        kind,
        "won" if game.won else "lost",
        Seconds(game.seconds),
        game.bbbv,
        _placing(game),
    )


def _placing(game: Result) -> str | None:
    if game.place:
        return f"{ordinal(game.place)} of {game.racers}"
    return "ranked" if game.ranking else None


@event_wording.register
def _(event: StatsListed) -> Message:
    tallies = event.lifetime.tallies
    races = event.lifetime.races
    days, longest = event.streak
    total = WinTally.combine(tallies.values())
    return Message(
        Heading(f"{event.name or 'As a guest'}: played {total.played}, won {total.won}", "."),
        games_and_wins_table(tallies) if tallies else None,
        _means(event.means) if event.means else None,
        f"Races: played {races.played}, won {races.won}." if races.played else None,
        rating_sentence(event.rating) if event.rating.rounds else None,
        f"Daily streak: {pluralise(days, 'day')} (longest {longest})." if longest else None,
        _trends(event),
        Offer("Your games", "history", "for the games themselves") if tallies or races.played else None,
    )


def games_and_wins_table(tallies: Mapping[str, WinTally]) -> Table:
    """Return the table of a player's games, wins and best time in each category."""
    rows = tuple(
        (category, tally.played, tally.won, None if tally.best is None else Seconds(tally.best))
        for category, tally in sorted(tallies.items())
    )
    return Table(("Game", "Played", "Won", "Best ranked time"), rows, text_columns=_TALLY_COLUMNS)


def _means(means: Mapping[str, RecentWinAverages]) -> Message:
    return Message(
        f"The means of your latest wins, up to {LATEST_WINS} on each level:", level_averages_table(means)
    )


def level_averages_table(means: Mapping[str, RecentWinAverages]) -> Table:
    """Return the table of a player's mean time, pace and efficiency on each level."""
    rows = tuple(
        (
            category,
            wins,
            Seconds(seconds),
            "-" if pace is None else f"{pace:.2f}",
            "-" if efficiency is None else f"{efficiency:.0%}",
        )
        for category, (wins, seconds, pace, efficiency) in means.items()
    )
    headings = ("Game", "Wins", "Time", "3BV/s", "Efficiency")
    return Table(headings, rows, text_columns=_MEANS_COLUMNS, text_heading=_MEANS_HEADING)


def _trends(event: StatsListed) -> Message | None:
    charts = trend_charts(event)
    return Message("Your latest games, oldest first. Lower is better:", *charts) if charts else None


def trend_charts(event: StatsListed) -> list[Chart]:
    """Return a chart of the latest times on each level, and one of the latest mistakes."""
    charts = [_times_chart(category, seconds) for category, seconds in event.times.items() if any(seconds)]
    if len(event.mistakes) > 1 and any(event.mistakes):
        charts.append(_mistakes_chart(event.mistakes))
    return charts


def _times_chart(category: str, seconds: Sequence[float]) -> Chart:
    before, lately = map(median, _halves(seconds))
    # One game that was left overnight must not flatten all the others.
    high = min(max(seconds), 3 * median(seconds))
    return Chart(category, tuple(seconds), min(seconds), high, f"from {before:.1f} s to {lately:.1f} s a win")


def _mistakes_chart(mistakes: Sequence[int]) -> Chart:
    before, lately = map(mean, _halves(mistakes))
    return Chart(
        "mistakes", tuple(mistakes), 0, max(*mistakes, 3), f"from {before:.1f} to {lately:.1f} a game"
    )


def _halves(values: Sequence[float]) -> tuple[Sequence[float], Sequence[float]]:
    return values[: len(values) // 2], values[len(values) // 2 :]


@event_wording.register
def _(event: OwnNameErased) -> str:
    return f"{event.name} is erased, with all its games, and the name is free. You are a new guest."
