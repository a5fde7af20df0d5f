"""Racing a record."""

from ..engine.level import BEGINNER
from ..play.events.rooms import GhostSeated
from ..play.language.notation import PRESET_NAMES, PRESETS_BY_SIZE, level_size
from ..play.persistence.archive import Archive
from ..play.persistence.rankings import category_of
from ..play.persistence.record import Record
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.scene import Scene
from ..play.session import Session
from ..rooms.directory import RoomDirectory, check_computer_fits
from ..rooms.ghost import Ghost, GhostRace, GhostRoom
from ..rooms.member import Member
from ..rooms.round import RoomOptions
from .command import command
from .rooms import advice_for, sit


@command(
    "ghost [ID]",
    "race a record, move for move",
    "ID is a won game's, from scores or history. With none, you race a best time\nnear your own.",
)
async def ghost(session: Session, typed: str) -> Reply:
    archive, directory = session.hub.shared(Archive), session.hub.shared(RoomDirectory)
    record = (await archive.find(session, typed)).public() if typed else await _rival(session, archive)
    if not record.won:
        raise RefusedError(
            ErrorCode.NO_RECORD, f"That game was lost, so it has no ghost. Try replay {record.id}."
        )
    check_computer_fits(directory)
    room = directory.open(GhostRoom, GhostRace, RoomOptions(record.level, record.lives), record.layout)
    seat, left = sit(session, room)
    rival = room.add(Member(f"{record.name}[ghost]", Ghost.of(record)), seated=True, by=seat.member)
    countdown = room.start(seat.member, room.options, record.layout)
    return Reply(left, GhostSeated(rival.name, record.seconds), *advice_for(session, seat), countdown)


async def _rival(session: Session, archive: Archive) -> Record:
    """On the last preset level that they played, which may be the one on show."""
    scene = session.activity.scene()
    sizes = [level_size(scene.board.level)] if isinstance(scene, Scene) and scene.board else []
    sizes += [result.level for result in await archive.history(session) if result.level]
    level = next((PRESETS_BY_SIZE[size] for size in sizes if size in PRESETS_BY_SIZE), BEGINNER)
    if record := await archive.best_near(session, category_of(level, no_guess=True)):
        return record
    text = (
        f"Nobody has a best time on {PRESET_NAMES[level]} to race yet. Try quick, or ghost ID for a won game."
    )
    raise RefusedError(ErrorCode.NO_RECORD, text)
