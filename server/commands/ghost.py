"""The `ghost` command, which opens a race against the replay of a recorded win."""

from ..engine.level import BEGINNER
from ..play.events.rooms import GhostSeated
from ..play.language.notation import PRESET_NAMES, PRESETS_BY_SIZE, format_level_size
from ..play.message import Offer
from ..play.persistence.archive import GameArchive
from ..play.persistence.rankings import stats_category
from ..play.persistence.record import GameRecord
from ..play.players.names import ghost_name
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.scene import Scene
from ..play.session import Session
from ..rooms.directory import RoomDirectory
from ..rooms.ghost import Ghost, GhostRaceRound, GhostRoom
from ..rooms.member import Member
from ..rooms.round import RoomOptions
from .command import command
from .rooms import enter_room, events_for_new_seat


@command(
    "ghost",
    "race a record, move for move",
    "ID is a won game's, from scores or history. With none, you race a best time near your own.",
    optional="[ID]",
)
async def ghost(session: Session, typed: str) -> Reply:
    """Open a room in which the player races the ghost of a won game, and begin the countdown."""
    archive = session.hub.singleton(GameArchive)
    record = (
        (await archive.find_typed_or_last(session, typed)).require_not_secret()
        if typed
        else await _choose_rival(session, archive)
    )
    if not record.won:
        replay = Offer("Replay it", f"replay {record.id}", sentence=f"Try replay {record.id}.")
        raise RefusedError(ErrorCode.NO_RECORD, "That game was lost, so it has no ghost.", replay)
    directory = session.hub.singleton(RoomDirectory)
    directory.check_computer_limits()
    room = directory.open_room(
        GhostRoom, GhostRaceRound, RoomOptions(record.level, record.lives), record.layout
    )
    seat, farewell = enter_room(session, room)
    rival = Member(ghost_name(record.name), Ghost.from_record(record))
    room.add_member(rival, seated=True, added_by=seat.member)
    countdown = room.start_round(seat.member, room.options, record.layout)
    return Reply(
        farewell, GhostSeated(rival.name, record.seconds), *events_for_new_seat(session, seat), countdown
    )


async def _choose_rival(session: Session, archive: GameArchive) -> GameRecord:
    """Return a best time near the player's own, on the preset level that they are playing or last played."""
    scene = session.activity.scene()
    sizes = [format_level_size(scene.board.level)] if isinstance(scene, Scene) and scene.board else []
    sizes += [result.level for result in await archive.history(session) if result.level]
    level = next((PRESETS_BY_SIZE[size] for size in sizes if size in PRESETS_BY_SIZE), BEGINNER)
    if record := await archive.find_rival_record(session, stats_category(level, no_guess=True)):
        return record
    raise RefusedError(
        ErrorCode.NO_RECORD,
        f"There is no {PRESET_NAMES[level]} time to race.",
        Offer("Quick race", "quick", sentence="Try quick, or ghost ID for a won game."),
        Offer("Race a won game", "ghost", argument="ID"),
    )
