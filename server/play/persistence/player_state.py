"""Everything about one player that outlasts a game, as one value with one stored form."""

import secrets
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import asdict
from types import MappingProxyType
from typing import NamedTuple

from .data import Result, WinTally
from .guest_history import GuestGame, GuestHistory
from .rating import Rating
from .record import GameRecord
from .snapshots import ActivitySnapshot, Packed, SoloSnapshot, unpack_activity


class LearningProgress(NamedTuple):
    """A player's place in the lessons, and their puzzle streak."""

    lesson: int = 1  # The lesson that `learn` opens.
    streak: int = 0  # The number of puzzles solved in a row.


class GamesOnDay(NamedTuple):
    """A number of games played on one UTC day."""

    day: str = ""
    games: int = 0


class InputProgress(NamedTuple):
    """How far a player's page or client has got with its numbered inputs. See play/inputs.py."""

    stream: str
    number: int  # Of the last input that was played.
    game: str  # The name of the player's solo game.

    def with_new_game_name(self) -> "InputProgress":
        """Return this progress with a name for the game that no earlier one has had."""
        return self._replace(game=secrets.token_hex(4))


class PlayerState(NamedTuple):
    """A guest's or a name's unfinished games, preferences and progress.

    The store keeps the first nine fields for a name. The rest are saved only with a ticket or a seat.
    """

    daily_seen: str = ""  # The last day whose daily board the player has seen.
    activity: ActivitySnapshot | None = None  # None in a live session, which holds the activity itself.
    daily_set_aside: SoloSnapshot | None = None
    preferences: Mapping[str, bool] = MappingProxyType({})  # Only those that the player has set.
    learning: LearningProgress = LearningProgress()
    paces: tuple[float, ...] = ()  # 3BV a second in their latest quick rounds, oldest first.
    rating: Rating = Rating()  # A name's is a copy, which only `RatingLedger` writes to the store.
    unranked_games: GamesOnDay = GamesOnDay()  # What a name has used of its daily allowance.
    inputs: InputProgress | None = None
    history: GuestHistory | None = None  # A guest's finished games. A name's are rows in the store.
    aliases: tuple[str, ...] = ()  # Identities that the player had lately, which sanctions follow.
    ignored: frozenset[str] = frozenset()  # Identities whose chat the player does not see.
    unlisted: tuple[GuestGame, ...] = ()  # The latest games past the daily allowance. They are never saved.
    guest_id: int | None = None  # Stands for a guest in stored matches. It is made when they enter a room.

    def stored_for_name(self, activity: ActivitySnapshot | None) -> "PlayerState":
        """Return the fields that the store keeps for a name, with `activity` as the current one."""
        return PlayerState(
            self.daily_seen,
            activity,
            self.daily_set_aside,
            self.preferences,
            self.learning,
            self.paces,
            self.rating,
            self.unranked_games,
            self.inputs,
        )

    @property
    def last_input(self) -> int:
        """Return the number of the last input that was played, or 0 if the player's are not numbered."""
        return self.inputs.number if self.inputs else 0

    def after_input(self, number: int) -> "PlayerState":
        """Return this state with the input of a logged line counted as played."""
        if self.inputs and number > self.inputs.number:
            return self._replace(inputs=self.inputs._replace(number=number))
        return self

    def without_unfinished_games(self) -> "PlayerState":
        """Return this state with no unfinished game in it."""
        return self._replace(activity=None, daily_set_aside=None)

    def with_daily_seen_by(self, other: "PlayerState") -> "PlayerState":
        """Return this state, marked as having seen the daily that `other` has: a board cannot be unseen."""
        return self._replace(daily_seen=max(self.daily_seen, other.daily_seen))

    def pack(self) -> Packed:
        """Return the state as data for JSON."""
        return {
            "daily_seen": self.daily_seen,
            "game": self.activity.pack() if self.activity else None,
            "set_aside": self.daily_set_aside.pack() if self.daily_set_aside else None,
            "choices": dict(self.preferences),
            "study": self.learning._asdict(),
            "paces": list(self.paces),
            "rating": list(self.rating),
            "unranked_games": list(self.unranked_games),
            "inputs": self.inputs,
            "identities": list(self.aliases),
            "ignored": sorted(self.ignored),
            "guest_id": self.guest_id,
        } | _pack_history(self.history or GuestHistory())

    @classmethod
    def unpack(cls, data: Packed) -> "PlayerState":
        """Return the state that `pack` wrote. Damaged data raises one of `UNPACKING_ERRORS`."""
        return cls(
            daily_seen=data["daily_seen"],
            activity=unpack_activity(data["game"]) if data.get("game") else None,
            daily_set_aside=SoloSnapshot.unpack(data["set_aside"]) if data.get("set_aside") else None,
            preferences=dict(data["choices"]),
            learning=LearningProgress(**data["study"]),
            unranked_games=GamesOnDay(*data.get("unranked_games", ())),
            inputs=InputProgress(*data["inputs"]) if data.get("inputs") else None,
            history=_unpack_history(data) if data.get("games") or data.get("games_added") else None,
            paces=tuple(data.get("paces", ())),
            rating=Rating(*data.get("rating", ())),
            aliases=tuple(data.get("identities", ())),
            ignored=frozenset(data.get("ignored", ())),
            guest_id=data.get("guest_id"),
        )


def _pack_history(history: GuestHistory) -> Packed:
    return {
        "games": [_pack_game(game) for game in history.entries],
        "tallies": {category: asdict(tally) for category, tally in history.tallies.items()},
        "races": asdict(history.races),
        "games_added": history.games_added,
        "late_places": history.late_places,
    }


def _pack_game(game: GuestGame) -> list[object]:
    result, record = game
    if not record:
        return [asdict(result), None, None]
    return [asdict(result), record.name, b64encode(record.pack()).decode()]


def _unpack_history(data: Packed) -> GuestHistory:
    tallies = {category: WinTally(**tally) for category, tally in data["tallies"].items()}
    games = [_unpack_game(*game) for game in data["games"]]
    games_added = data.get("games_added", len(games))
    return GuestHistory(games, tallies, WinTally(**data["races"]), games_added, data.get("late_places", {}))


def _unpack_game(fields: Packed, name: str, packed_record: str | None) -> GuestGame:
    result = Result(**fields)
    record = GameRecord.unpack(fields["id"], name, None, b64decode(packed_record)) if packed_record else None
    return GuestGame(result, record)
