"""`game`, which every object carries. It is most of the work, so it is made as text."""

from ...engine.classic import State
from ...play.scene import Board
from ...play.symbols import BLAST, FLAG, MINE, RIGHT_FLAG, WRONG_FLAG
from ...protocols.compact_json import encode
from .fields import Json

_AS_SENT = str.maketrans(RIGHT_FLAG + WRONG_FLAG, MINE + FLAG)
_PLAYING = State.PLAYING


def members(fields: Json) -> str:
    """The fields, ready to follow others inside an object."""
    return "," + encode(fields)[1:-1] if fields else ""


def game_json(board: Board | None) -> str:
    if not board:
        return "null"
    level, rows, ending = board.level, '","'.join(board.rows).replace(BLAST, MINE), ""
    if board.state is not _PLAYING:
        rows = rows.translate(_AS_SENT)
        ending = members(
            {"bbbv": board.bbbv, "ranked": board.ranked, "id": board.record_id}
            | ({"code": board.code} if board.code else {})
        )
    return (
        f'{{"width":{level.width},"height":{level.height},"mines":{level.mines},"lives":{board.lives},'
        f'"paused":{"true" if board.paused else "false"},'
        f'"seconds":{board.seconds},"state":"{board.state!s}","rows":["{rows}"]{ending}}}'
    )


def rows_json(rows: tuple[str, ...]) -> str:
    text = '","'.join(rows)
    return f'["{text.translate(_AS_SENT).replace(BLAST, MINE)}"]'
