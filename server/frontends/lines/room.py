"""What line mode says of a room, and when."""

from collections.abc import Hashable

from ...play.events.rooms import MatchOver
from ...play.interfaces import Timer
from ...play.scene import Phase, PlayerRoomView, Scene
from .. import room_text
from ..plain_text import as_text
from ..view import Controls
from ..words import describe
from .redraw import Redraw

STANDINGS_SECONDS = 3.0  # between the lines that tell an onlooker how a race is going


class RoomReport:
    """Remembers what one reader has been shown of their room, so that they are told each thing once."""

    __slots__ = ("_controls", "_pause", "_redraw", "_shown", "_standings")

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._redraw = Redraw(controls)
        self._shown: Hashable = None  # the stage and phase at which the room was last introduced
        self._standings = ""
        self._pause: Timer | None = None

    def parts(self, scene: Scene, room_view: PlayerRoomView, whole: bool) -> tuple[str, str]:
        """The standings, and what happens next. News goes between them, and the board after."""
        room = room_view.room
        shown, self._shown = self._shown, (scene.stage, room.phase)
        self._standings = room_text.standings_line(room_view)
        self._redraw.drawn(scene.board)
        if not whole and shown == self._shown:
            return self._standings, ""
        heading = ""
        if whole or not scene.board:
            about = filter(None, (room_text.room_title(room), room_text.room_options(room)))
            heading = f"Room: {', '.join(about)}\n"
        if whole:
            heading += f"{room_text.invitation_line(room_view)}\n"
        roster = as_text(room_text.roster_message(room_view, whole=whole or room.phase is Phase.OVER))
        if room.phase is Phase.OVER and (leaders := room_text.points_leaders_line(room)):
            roster += f"\n{leaders}"
        if whole and room.podium:
            roster += f"\n{describe(MatchOver(room.podium))}"
        number = "" if scene.board else room_text.round_line(room_view)
        return heading + roster, "   ".join(
            filter(None, (number, as_text(room_text.next_step_message(room_view))))
        )

    def has_moved_on(self, scene: Scene, room_view: PlayerRoomView) -> bool:
        """Whether a round has begun or ended since the room was shown."""
        phase = room_view.room.phase
        return self._shown != (scene.stage, phase) and phase in (Phase.PLAYING, Phase.OVER)

    def board_is_due(self, scene: Scene, room_view: PlayerRoomView) -> bool:
        if (
            not scene.board
            or room_view.room.traits.separate_boards
            or room_view.room.phase is not Phase.PLAYING
        ):
            return False
        return self._redraw.is_due(scene.board, may_be_typing=room_view.seated)

    def progress(self, scene: Scene, room_view: PlayerRoomView) -> str:
        """For someone with no board to play, when the leaders have moved."""
        room = room_view.room
        if self._pause or scene.takes_moves or not room.traits.scored or room.phase is not Phase.PLAYING:
            return ""
        told, self._standings = self._standings, room_text.standings_line(room_view)
        if told == self._standings:
            return ""
        self._pause = self._controls.clock.call_later(STANDINGS_SECONDS, self._resume)
        return self._standings

    def close(self) -> None:
        self._redraw.cancel()
        if self._pause:
            self._pause.cancel()

    def _resume(self) -> None:
        self._pause = None
        self._controls.wake()
