"""Serving a match's table as a CSV file."""

from http import HTTPStatus

from ..play.hub import Hub
from ..play.interfaces import StoreError
from ..play.persistence.match_table import build_match_table, match_csv
from ..play.players.tokens import normalise_token
from ..protocols.http import Response, text_response


async def match_csv_response(hub: Hub, typed_id: str) -> Response:
    """Return the download of a match's CSV. Its byte-order mark tells Excel that the names are UTF-8."""
    try:
        match = await hub.store.load_match(normalise_token(typed_id))
    except StoreError:
        return text_response(HTTPStatus.SERVICE_UNAVAILABLE, "That match cannot be read now. Try again soon.")
    if not match:
        return text_response(HTTPStatus.NOT_FOUND, "There is no such match.")
    table = build_match_table(match)
    headers = {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": f'attachment; filename="{table.id}.csv"',
        "Cache-Control": "no-store",  # A later round, a rename or an erased name changes it.
    }
    return Response(HTTPStatus.OK, match_csv(table).encode("utf-8-sig"), headers)
