"""Lays out a player's stats for the page: figures first, then charts, then tables."""

from collections.abc import Iterator

from ...play.events.records import StatsListed
from ...play.language.text import pluralise
from ...play.message import Figure, Figures, Heading, Message, Offer, Paragraph
from ...play.persistence.data import LATEST_WINS, WinTally
from ..words.records import games_and_wins_table, level_averages_table, trend_charts


def stats_sheet_message(stats: StatsListed) -> Message:
    """Return the contents of the stats sheet."""
    tallies = stats.lifetime.tallies
    if not (tallies or stats.lifetime.races.played):
        return Message(
            Paragraph("Finish a game, and your times and trends show here.", Offer("Play", "play"))
        )
    charts = trend_charts(stats)
    means_heading = Heading(f"Averages of your last {LATEST_WINS} wins")
    return Message(
        Figures(tuple(_figures(stats))),
        Message(Heading("Your latest games: lower is better"), *charts) if charts else None,
        Message(Heading("All your games"), games_and_wins_table(tallies)) if tallies else None,
        Message(means_heading, level_averages_table(stats.means)) if stats.means else None,
    )


def _figures(stats: StatsListed) -> Iterator[Figure]:
    total = WinTally.combine(stats.lifetime.tallies.values())
    races = stats.lifetime.races
    rating = stats.rating
    days, longest = stats.streak
    if total.played:
        yield Figure("Played", str(total.played))
        yield Figure("Won", str(total.won))
        yield Figure("Win rate", f"{total.won / total.played:.0%}")
    if races.played:
        yield Figure("Races won", f"{races.won} of {races.played}")
    if rating.rounds:
        yield Figure(f"Rating, ±{round(rating.deviation)}", str(round(rating.value)))
    if longest:
        yield Figure(f"Daily streak, best {longest}", pluralise(days, "day"))
