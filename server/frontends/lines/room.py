"""What line mode says of a room, and when."""

import textwrap
from collections.abc import Hashable

from ...play.alarm import Alarm
from ...play.events.rooms import MatchOver
from ...play.scene import BoardView, PlayerRoomView, RoundPhase, Scene
from .. import room_text
from ..plain_text import message_as_text
from ..view import SessionControls
from ..words import event_as_text

STANDINGS_SECONDS = 3.0  # The least time between the lines that tell an onlooker how a race is going.
LULL_SECONDS = 2.0
LONGEST_WAIT_SECONDS = 6.0
_WIDTH = 79


class _RedrawSchedule:
    """Decides when a shared board is printed again, after the other players have changed it.

    A board in the middle of a half-typed line is a nuisance, so a player's board waits for a lull.
    """

    __slots__ = ("_alarm", "_controls", "_due", "_seen", "_stale_since")

    def __init__(self, controls: SessionControls) -> None:
        self._controls = controls
        self._alarm = Alarm(controls.clock)
        self._seen: tuple[str, ...] | None = None
        self._stale_since = 0.0
        self._due = False

    def note_drawn(self, board: BoardView | None) -> None:
        self.cancel()
        self._seen = board.rows if board else None

    def is_due(self, board: BoardView, *, may_be_typing: bool) -> bool:
        """Return whether to print the board now. If it has changed but must wait, ask for a later push."""
        if self._due or board.rows == self._seen:
            return self._due
        self._seen = board.rows
        now = self._controls.clock.now()
        if not self._alarm.is_set:
            self._stale_since = now
        latest = self._stale_since + (LONGEST_WAIT_SECONDS if may_be_typing else LULL_SECONDS)
        self._alarm.set(min(LULL_SECONDS, latest - now), self._fall_due)
        return False

    def cancel(self) -> None:
        self._alarm.cancel()
        self._due = False

    def _fall_due(self) -> None:
        self._due = True
        self._controls.wake()


class RoomReporter:
    """Writes a room's standings for one line-mode reader, and remembers them so that each is told once."""

    __slots__ = ("_controls", "_pause", "_redraw", "_shown", "_standings")

    def __init__(self, controls: SessionControls) -> None:
        self._controls = controls
        self._redraw = _RedrawSchedule(controls)
        self._shown: Hashable = None  # The scene's id and the phase when the room was last shown in full.
        self._standings = ""
        self._pause = Alarm(controls.clock)  # No line of progress is sent while this is set.

    def standings_and_next_step(
        self, scene: Scene, room_view: PlayerRoomView, *, whole: bool
    ) -> tuple[str, str]:
        """Return the room's standings and its next step, as two texts, since news goes between them."""
        room = room_view.room
        shown = self._shown
        self._shown = (scene.id, room.phase)
        with_bars = whole or not self._controls.preferences.quiet
        self._standings = room_text.standings_line(room_view, with_bars=with_bars)
        self._redraw.note_drawn(scene.board)
        if not whole and shown == self._shown:
            return self._standings, ""
        heading = ""
        if whole or not scene.board:
            about = filter(None, (room_text.room_title(room), room_text.room_options_text(room)))
            heading = textwrap.fill(f"Room: {', '.join(about)}", _WIDTH, subsequent_indent="  ") + "\n"
        if whole:
            heading += f"{room_text.invitation_text(room_view)}\n"
        everyone = whole or room.phase is RoundPhase.OVER
        roster = message_as_text(room_text.standings_message(room_view, whole=everyone, with_bars=with_bars))
        if room.phase is RoundPhase.OVER and (leaders := room_text.points_leaders_line(room)):
            roster += f"\n{leaders}"
        if whole and room.podium:
            roster += f"\n{event_as_text(MatchOver(room.podium))}"
        number = "" if scene.board or room.podium else room_text.round_and_time_left_line(room_view)
        return heading + roster, "   ".join(
            filter(None, (number, message_as_text(room_text.next_step_message(room_view))))
        )

    def is_round_start_or_end_unreported(self, scene: Scene, room_view: PlayerRoomView) -> bool:
        """Return whether a round has begun or ended since the room was last shown."""
        phase = room_view.room.phase
        return self._shown != (scene.id, phase) and phase in (RoundPhase.PLAYING, RoundPhase.OVER)

    def should_reprint_shared_board(self, scene: Scene, room_view: PlayerRoomView) -> bool:
        """Return whether a shared board that others have changed should be printed again now."""
        if (
            not scene.board
            or room_view.room.traits.separate_boards
            or room_view.room.phase is not RoundPhase.PLAYING
        ):
            return False
        return self._redraw.is_due(scene.board, may_be_typing=room_view.seated)

    def progress_line(self, scene: Scene, room_view: PlayerRoomView) -> str:
        """Return a line of the leaders for someone with no board to play, if they have moved."""
        room = room_view.room
        if self._pause.is_set:
            return ""
        if scene.takes_moves or not room.traits.scored or room.phase is not RoundPhase.PLAYING:
            return ""
        told = self._standings
        self._standings = room_text.standings_line(room_view)
        if told == self._standings:
            return ""
        self._pause.set(STANDINGS_SECONDS, self._controls.wake)
        return self._standings

    def close(self) -> None:
        """Cancel the pushes that were scheduled."""
        self._redraw.cancel()
        self._pause.cancel()
