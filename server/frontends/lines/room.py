"""What line mode says of a room, and when."""

from collections.abc import Hashable

from ...play.events.rooms import MatchOver
from ...play.ports import Timer
from ...play.scene import Phase, Presence, Scene
from .. import room_text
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

    def parts(self, scene: Scene, presence: Presence, whole: bool) -> tuple[str, str]:
        """The standings, and what happens next. News goes between them, and the board after."""
        room = presence.room
        shown, self._shown = self._shown, (scene.stage, room.phase)
        self._standings = room_text.standings_line(presence)
        self._redraw.drawn(scene.board)
        if not whole and shown == self._shown:
            return self._standings, ""
        heading = ""
        if whole or not scene.board:
            about = filter(None, (room_text.title(room), room_text.options(room)))
            heading = f"Room: {', '.join(about)}\n"
        if whole:
            heading += f"{room_text.invitation_line(presence)}\n"
        roster = room_text.roster(presence, whole or room.phase is Phase.OVER)
        if room.phase is Phase.OVER and (leaders := room_text.most_points(room)):
            roster += f"\n{leaders}"
        if whole and room.podium:
            roster += f"\n{describe(MatchOver(room.podium))}"
        number = "" if scene.board else room_text.round_line(presence)
        return heading + roster, "   ".join(filter(None, (number, room_text.next_step(presence))))

    def has_moved_on(self, scene: Scene, presence: Presence) -> bool:
        """Whether a round has begun or ended since the room was shown."""
        phase = presence.room.phase
        return self._shown != (scene.stage, phase) and phase in (Phase.PLAYING, Phase.OVER)

    def board_is_due(self, scene: Scene, presence: Presence) -> bool:
        if not (scene.board and presence.room.shares_a_board and presence.room.phase is Phase.PLAYING):
            return False
        return self._redraw.is_due(scene.board, may_be_typing=presence.seated)

    def progress(self, scene: Scene, presence: Presence) -> str:
        """For someone with no board to play, when the leaders have moved."""
        room = presence.room
        if self._pause or scene.takes_moves or room.shares_a_board or room.phase is not Phase.PLAYING:
            return ""
        told, self._standings = self._standings, room_text.standings_line(presence)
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
