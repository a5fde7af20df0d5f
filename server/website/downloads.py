"""The files that a browser can download: a game's replay, and a match's table."""

from functools import partial
from http import HTTPStatus

from ..play.hub import Hub
from ..play.interfaces import StoreError, WorkersBusyError
from ..play.persistence.archive import GameArchive
from ..play.persistence.match_table import match_csv, table_from_match
from ..play.players.tokens import normalise_token
from ..protocols.http import Response, text_response
from .replay_file import encode_evf_replay

_JOB_OWNER = "downloads"  # All downloads share one turn at the workers.


async def replay_response(hub: Hub, typed_id: str) -> Response:
    """Return the download of a recorded game as an EVF file, unless its board is still secret."""
    try:
        if not (record := await hub.singleton(GameArchive).find_public(typed_id)):
            return text_response(HTTPStatus.NOT_FOUND, "There is no such game, or its board is still secret.")
        body = await hub.quick_jobs.run(partial(encode_evf_replay, record), _JOB_OWNER)
    except (StoreError, WorkersBusyError):
        return text_response(HTTPStatus.SERVICE_UNAVAILABLE, "That game cannot be read now. Try again soon.")
    headers = {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": f'attachment; filename="{record.id}.evf"',
    }
    return Response(HTTPStatus.OK, body, headers)


async def match_csv_response(hub: Hub, typed_id: str) -> Response:
    """Return the download of a match's CSV. Its byte-order mark tells Excel that the names are UTF-8."""
    try:
        match = await hub.store.load_match(normalise_token(typed_id))
    except StoreError:
        return text_response(HTTPStatus.SERVICE_UNAVAILABLE, "That match cannot be read now. Try again soon.")
    if not match:
        return text_response(HTTPStatus.NOT_FOUND, "There is no such match.")
    table = table_from_match(match)
    headers = {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": f'attachment; filename="{table.id}.csv"',
        "Cache-Control": "no-store",  # A later round, a rename or an erased name changes it.
    }
    return Response(HTTPStatus.OK, match_csv(table).encode("utf-8-sig"), headers)
