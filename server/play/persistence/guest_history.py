"""A guest's finished games, which are held in memory for as long as their session lasts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from .data import Result, WinTally
from .record import GameRecord

MOST_GUEST_GAMES = 20


class GuestGame(NamedTuple):
    """A finished game that is held in memory, with its record if it has one.

    It is a guest's, or else a name's game that came after the day's allowance and so has no row in the store.
    """

    result: Result
    record: GameRecord | None


@dataclass(slots=True)
class GuestHistory:
    """A guest's latest games, oldest first, and the totals of all their games."""

    entries: list[GuestGame] = field(default_factory=list)
    tallies: dict[str, WinTally] = field(default_factory=dict)
    races: WinTally = field(default_factory=WinTally)
    games_added: int = 0  # This counts forgotten games too, and so numbers each game.
    # A race's place and number of racers, by `race_game_key`, for a game that a restart has left on the disk.
    late_places: dict[str, tuple[int, int]] = field(default_factory=dict)

    def add(self, result: Result, record: GameRecord | None) -> None:
        """Add a finished game, and forget the oldest if there are too many."""
        self.entries.append(GuestGame(result, record))
        self.games_added += 1
        del self.entries[:-MOST_GUEST_GAMES]
        if result.is_solo:
            tally = self.tallies.get(result.category, WinTally())
            self.tallies[result.category] = tally + WinTally.from_result(result)

    def numbered_games(self) -> dict[int, GuestGame]:
        """Return the games by their numbers, which never change."""
        return dict(enumerate(self.entries, self.games_added - len(self.entries)))

    def add_earlier(self, games: Mapping[int, GuestGame]) -> None:
        """Put back the numbered games that came before those which are here, as far as there is room."""
        while len(self.entries) < MOST_GUEST_GAMES:
            if not (game := games.get(self.games_added - len(self.entries) - 1)):
                break
            self.entries.insert(0, game)
        for race_game_key, placing in self.late_places.items():
            self.set_race_place(race_game_key, *placing)
        self.late_places = {}

    def set_race_place(self, race_game_key: str, place: int, racers: int) -> None:
        """Add its place to a race's game, now or when `add_earlier` puts that game back."""
        if any(game.result.race_game_key == race_game_key for game in self.entries):
            self.update_latest_matching(
                lambda result: result.race_game_key == race_game_key, place=place, racers=racers
            )
        elif len(self.entries) < min(self.games_added, MOST_GUEST_GAMES):
            self.late_places = {**self.late_places, race_game_key: (place, racers)}

    def update_latest_matching(self, matches: Callable[[Result], bool], **changes: Any) -> None:
        """Change fields of the latest result that matches, if it is still here."""
        for index, (result, record) in reversed(list(enumerate(self.entries))):
            if matches(result):
                self.entries[index] = GuestGame(replace(result, **changes), record)
                return
