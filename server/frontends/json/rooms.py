"""`room`, and the fields that a room's events add. Programs depend on every name."""

from ...play.events.rooms import ChatMessage, RoomsListed
from ...play.language.notation import level_size
from ...play.scene import Phase, RoomView, Scene, Standing
from ...protocols.compact_json import encode
from .fields import Json, fields_of
from .state import rows_json


def room_json(scene: Scene) -> str:
    """All but a little of it is the same for everyone in the room, and so is encoded once."""
    if not (room_view := scene.room_view):
        return "null"
    room, you, left = room_view.room, encode(room_view.name), room_view.seconds_left
    if "json" not in room.render_cache:
        room.render_cache["json"] = _shared(room)
    shared: str = room.render_cache["json"]
    if scene.board and room.traits.separate_boards:
        own = f'{{"name":{you},'
        shared = shared.replace(f'{own}"opened"', f'{own}"rows":{rows_json(scene.board.rows)},"opened"', 1)
    return f'{{"you":{you},"seconds_left":{"null" if left is None else round(left, 3)},{shared}'


def _shared(room: RoomView) -> str:
    placed = (standing for standing in room.standings if standing.place)
    is_decided = room.rounds == room.round and room.phase is Phase.OVER
    fields = {
        "code": room.code,
        "kind": room.kind,
        "host": room.host,
        "state": room.phase,
        "level": level_size(room.level),
        "round": room.round,
        "rounds": room.rounds,
        "limit": room.limit,
        "show": room.show,
        "public": room.public,
        "locked": room.locked,
        "winners": [total.name for total in room.podium if total.place == 1] if is_decided else None,
        "results": [{"name": each.name, "place": each.place, "seconds": each.seconds} for each in placed],
    }
    players = ",".join([_player(standing) for standing in room.standings if standing.seated])
    return f'{encode(fields)[1:-1]},"players":[{players}]}}'


def _player(standing: Standing) -> str:
    seconds = "null" if standing.seconds is None else standing.seconds
    rows = f'"rows":{rows_json(standing.rows)},' if standing.rows else ""
    return (
        f'{{"name":{encode(standing.name)},{rows}"opened":{standing.opened},"lives":{standing.lives},'
        f'"place":{standing.place or "null"},"seconds":{seconds},'
        f'"points":{standing.points},"connected":{"true" if standing.connected else "false"},'
        f'"computer":{"true" if standing.computer else "false"}}}'
    )


@fields_of.register
def _(event: ChatMessage) -> Json:
    return {"from": event.who, "message": event.words}


@fields_of.register
def _(event: RoomsListed) -> Json:
    rooms = [
        {"code": code, "kind": kind, "level": level_size(level), "state": state, "players": players}
        for code, kind, level, state, players, _ in event.rooms
    ]
    return {"rooms": rooms, "online": event.online}
