"""Numbered inputs, which let the page and the bundled client survive a link that stalls or drops.

Before each input, such a client sends a header on the private channel with the input's number and the name of
the game that its player was looking at. It keeps the input until a receipt acknowledges that number, and may
send it again on a new connection. So the server has two rules to keep:

- An input is played once. The last number is part of the player's state, and is set before the input runs, so
  whatever saves the input's effect saves its number too: a snapshot, or a line in the journal. A command that
  waits can be cancelled by a drop, so its number is set only when it ends.
- An input is played only in the game that it names. The name is part of the player's state too, or else that
  of a room's round, so it outlasts a connection and a restart.

A client numbers its inputs within a stream, which it names at random, so a new client can start from 1.
"""

from ..engine.grid import Cell
from .hub import Hub
from .language.grammar import looks_like_moves, split_command
from .link import Link
from .lobby import Lobby
from .persistence.player_state import InputProgress
from .refusals import ErrorCode, RefusedError
from .session import Session

ANY_GAME = "*"

_MOST_GAMES_LEFT = 8
_MOST_NUMBER = 2**53


def _newest_dials(hub: Hub) -> dict[str, float]:
    """Return an empty table of the newest dial on each stream that has a connection."""
    return {}


class InputTracker:
    """Decides which of one connection's numbered inputs to play, and writes their receipts."""

    __slots__ = (
        "_dial",
        "_game_at_start",
        "_games_left",
        "_is_suspended",
        "_last",
        "_led_to",
        "_link",
        "_lobby",
        "_made_in",
        "_next",
        "_previous",
        "_refused",
        "_stream",
        "_told_game",
        "_told_number",
    )

    def __init__(self, link: Link[Session], stream: str, dial: object) -> None:
        self._link = link
        self._lobby = link.session.hub.singleton(Lobby)
        self._stream = stream
        self._dial = dial if isinstance(dial, int | float) else 0  # This is greater for each new connection.
        self._next = 0  # The number in a header whose input has yet to start.
        self._last = 0  # The number of the last input that was started.
        self._previous = 0  # The number before that, which `defer_input` goes back to.
        self._made_in = ANY_GAME  # The game that the latest header named.
        self._refused: list[int] = []
        self._told_number: int | None = None
        self._told_game = ""
        self._game_at_start = ""  # This is empty between inputs.
        self._is_suspended = False
        # The player's own inputs have lately left these games, and led to that one.
        self._games_left: tuple[str, ...] = ()
        self._led_to = ""

    def claim_stream(self) -> bool:
        """Make this its stream's connection, and return True, unless the client has dialled again since.

        A dial given up on a stalled link can still arrive, and its login must not replace a newer one.
        """
        dials = self._link.session.hub.singleton(_newest_dials)
        if dials.get(self._stream, self._dial) > self._dial:
            return False
        dials[self._stream] = self._dial
        self._start_progress()  # A login compares its stream with the player's.
        return True

    def release_stream(self) -> None:
        """Stop being the newest connection of the stream, unless a newer one has taken over."""
        dials = self._link.session.hub.singleton(_newest_dials)
        if dials.get(self._stream) is self._dial:
            del dials[self._stream]

    def read_header(self, header: dict[str, object]) -> Cell | None:
        """Note the number and game of the next input, and return any cell to put the cursor back on."""
        number = header.get("input")
        game = header.get("game")
        cell = header.get("cell")
        self._next = number if type(number) is int and 0 < number < _MOST_NUMBER else 0
        self._made_in = game if isinstance(game, str) else ANY_GAME
        return cell if type(cell) is int and game == self._game_name() else None

    def try_start_input(self, *, needs_same_game: bool) -> bool:
        """Count the input that has just arrived, and return whether to play it."""
        number = self._next  # Keys that were sent together share a header, and only the first has its number.
        self._next = 0
        self._last = self._last_played()
        self._previous = self._last
        if 0 < number <= self._last:
            return False
        self._last = number or self._last
        self._store(self._last)
        self._game_at_start = self._game_name()
        if needs_same_game and self._made_in not in (self._game_at_start, ANY_GAME):
            self.mark_refused()
            self._game_at_start = ""
            return False
        return True

    def refuse_if_stale(self, line: str, *, in_line_mode: bool) -> None:
        """Refuse a line, typed or run by a key, if its game has gone.

        Chat belongs to a room, whatever the round. A player who has left a game by their own input may type
        ahead of the answer, but only line mode has moves that are not aimed at the board on show.
        """
        is_move = looks_like_moves(line)
        if not is_move:
            self._link.session.save()  # A command's effect may be saved with a room, and not with its player.
        game = self._game_name()
        if self._made_in in (game, ANY_GAME):
            return
        if game == self._led_to and self._made_in in self._games_left and (in_line_mode or not is_move):
            return
        command = split_command(line)[0]
        if command == "quit" or (command == "say" and _room_of(self._made_in) == _room_of(game)):
            return
        raise RefusedError(ErrorCode.GAME_OVER, "That was not played: it arrived after its game had ended.")

    def mark_refused(self) -> None:
        """Have the next receipt say that the present input was refused."""
        if self._last and self._last not in self._refused:
            self._refused.append(self._last)

    def finish_input(self) -> None:
        """Note what the input has done, which may be to begin another game or to log in as someone else."""
        began_in = self._game_at_start
        if not began_in:
            return
        self._game_at_start = ""
        self._store(self._last)
        if self._is_suspended:
            self._is_suspended = False
            self._link.session.save()
        if (game := self._game_name()) != began_in:
            earlier = self._games_left if began_in == self._led_to else ()
            self._games_left = (*earlier, began_in)[-_MOST_GAMES_LEFT:]
            self._led_to = game

    def defer_input(self) -> None:
        """Uncount an input whose command must wait, so that it is played again if a drop cancels it."""
        if self._game_at_start:
            self._is_suspended = True
            self._store(self._previous)
            self._link.session.save()

    def take_receipt(self) -> dict[str, object]:
        """Return whichever of the last number, the game's name and refusals the client has not been told."""
        receipt: dict[str, object] = {}
        if (last := self._last_played()) != self._told_number:
            receipt["ack"] = self._told_number = last
        if (game := self._game_name()) != self._told_game:
            receipt["game"] = self._told_game = game
        if self._refused:
            receipt["refused"] = self._refused
            self._refused = []
        return receipt

    # These three are a measured hot path, since each input calls them several times.

    def _game_name(self) -> str:
        session = self._link.session
        activity = session.activity
        if activity is self._lobby:
            return "lobby"
        if round_id := activity.round_id:
            return f"{activity.room_code}.{round_id[:8]}"
        return (session.state.inputs or self._start_progress()).game

    def _last_played(self) -> int:
        """Return the last input's number, which a login may have brought from an earlier connection."""
        stream, stored, _ = self._link.session.state.inputs or self._start_progress()
        return stored if stored > self._last and stream == self._stream else self._last

    def _store(self, number: int) -> None:
        session = self._link.session
        stream, stored, game = session.state.inputs or self._start_progress()
        if stored != number or stream != self._stream:
            session.state = session.state._replace(inputs=InputProgress(self._stream, number, game))
            if stream != self._stream:  # The journal's lines have numbers, but do not name their stream.
                session.save()

    def _start_progress(self) -> InputProgress:
        """Give a player whose inputs were never numbered a name for their game, and return it."""
        session = self._link.session
        progress = InputProgress(self._stream, 0, "").with_new_game_name()
        session.state = session.state._replace(inputs=progress)
        session.save()
        return progress


def _room_of(game: str) -> str:
    return game.partition(".")[0]
