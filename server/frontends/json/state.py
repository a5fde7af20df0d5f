"""The `game` and `room` fields, which every JSON object carries. Programs depend on every name.

This is a measured hot path, and most of the cost of a move. So the JSON is written as text, with no dict to
encode, and whatever a player chose still goes through `encode`.
"""

from ...engine.classic import GameStatus
from ...play.language.notation import format_level_size
from ...play.scene import BoardView, RoomView, RoundPhase, RoundStanding, Scene
from ...play.symbols import BLAST, FLAG, MINE, RIGHT_FLAG, WRONG_FLAG
from ...protocols.compact_json import encode
from .fields import JsonObject

_AS_SENT = str.maketrans(RIGHT_FLAG + WRONG_FLAG, MINE + FLAG)
_PLAYING = GameStatus.PLAYING  # Looking up an enum's member is slow enough to measure here.


def encode_trailing_fields(fields: JsonObject) -> str:
    """Return fields as JSON text with a leading comma, ready to follow others inside an object."""
    return "," + encode(fields)[1:-1] if fields else ""


def encode_game(board: BoardView | None) -> str:
    """Return the JSON text of the `game` field, which is null when there is no board."""
    if not board:
        return "null"
    level = board.level
    rows = '","'.join(board.rows).replace(BLAST, MINE)
    ending = ""
    if board.state is not _PLAYING:
        rows = rows.translate(_AS_SENT)
        ending = encode_trailing_fields(
            {"bbbv": board.bbbv, "ranked": board.ranked, "id": board.record_id}
            | ({"code": board.code} if board.code else {})
            | ({} if board.saved is None else {"saved": board.saved})
        )
    return (
        f'{{"width":{level.width},"height":{level.height},"mines":{level.mines},"lives":{board.lives},'
        f'"paused":{"true" if board.paused else "false"},'
        f'"seconds":{board.seconds},"state":"{board.state!s}","rows":["{rows}"]{ending}}}'
    )


def _encode_rows(rows: tuple[str, ...]) -> str:
    text = '","'.join(rows)
    return f'["{text.translate(_AS_SENT).replace(BLAST, MINE)}"]'


def encode_room(scene: Scene) -> str:
    """Return the JSON text of the `room` field. The part that all readers share is encoded only once."""
    if not (room_view := scene.room_view):
        return "null"
    room = room_view.room
    you = encode(room_view.name)
    left = room_view.seconds_left
    if "json" not in room.render_cache:
        room.render_cache["json"] = _encode_shared_part(room)
    shared: str = room.render_cache["json"]
    if scene.board and room.traits.separate_boards:
        # Only the reader may see their own board, so its rows are spliced into their entry of `players`.
        own = f'{{"name":{you},'
        shared = shared.replace(f'{own}"opened"', f'{own}"rows":{_encode_rows(scene.board.rows)},"opened"', 1)
    return f'{{"you":{you},"seconds_left":{"null" if left is None else round(left, 3)},{shared}'


def _encode_shared_part(room: RoomView) -> str:
    placed = (standing for standing in room.standings if standing.place)
    is_decided = room.rounds == room.round and room.phase is RoundPhase.OVER
    fields = {
        "code": room.code,
        "kind": room.kind,
        "host": room.host,
        "state": room.phase,
        "level": format_level_size(room.level),
        "round": room.round,
        "rounds": room.rounds,
        "limit": room.limit,
        "show": room.show,
        "public": room.public,
        "locked": room.locked,
        "chat": room.chat_on,
        "match": room.match_id,
        "winners": [total.name for total in room.podium if total.place == 1] if is_decided else None,
        "results": [{"name": each.name, "place": each.place, "seconds": each.seconds} for each in placed],
    }
    players = ",".join([_encode_player(standing) for standing in room.standings if standing.seated])
    return f'{encode(fields)[1:-1]},"players":[{players}]}}'


def _encode_player(standing: RoundStanding) -> str:
    seconds = "null" if standing.seconds is None else standing.seconds
    rating = "null" if standing.rating is None else standing.rating
    rows = f'"rows":{_encode_rows(standing.rows)},' if standing.rows else ""
    return (
        f'{{"name":{encode(standing.name)},{rows}"opened":{standing.opened},"lives":{standing.lives},'
        f'"place":{standing.place or "null"},"seconds":{seconds},'
        f'"points":{standing.points},"connected":{"true" if standing.connected else "false"},'
        f'"computer":{"true" if standing.computer else "false"},'
        f'"program":{"true" if standing.program else "false"},"rating":{rating}}}'
    )
