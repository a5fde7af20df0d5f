"""What a metrics port serves."""

from collections import Counter
from collections.abc import Mapping
from http import HTTPStatus

from ..net.limits import RejectReason
from ..net.server import Server
from ..net.workers import WorkerPool
from ..play.counters import GameAndRefusalCounters
from ..play.hub import Hub
from ..play.refusals import ErrorCode
from ..protocols.http import Request, Response, text_response
from ..protocols.prometheus import CONTENT_TYPE, Metric, encode_metrics
from ..rooms.directory import RoomDirectory
from ..store.store import SqliteStore
from . import connections


class MetricsResponder:
    """Answers HTTP requests for /metrics and /health from memory, so it works while the disk does not."""

    def __init__(self, hub: Hub, server: Server, store: SqliteStore, pools: Mapping[str, WorkerPool]) -> None:
        self._hub = hub
        self._server = server
        self._store = store
        self._pools = pools
        self._context = server.context
        self._activities = {"lobby"}  # Each stays listed once seen, so that its line falls to 0.

    async def respond(self, request: Request) -> Response:
        """Return the response to one request on a metrics port."""
        if request.path == "/metrics":
            return Response(HTTPStatus.OK, encode_metrics(self._metrics()), {"Content-Type": CONTENT_TYPE})
        if request.path == "/health":
            problem = self._health_problem()
            return text_response(
                HTTPStatus.SERVICE_UNAVAILABLE if problem else HTTPStatus.OK, problem or "ok"
            )
        return text_response(HTTPStatus.NOT_FOUND, "This port serves /metrics and /health.")

    def _health_problem(self) -> str | None:
        if self._store.save_error:
            return f"Nothing can be saved: {self._store.save_error}"
        if self._store.is_queue_full:
            return f"The queue of results is full: {self._store.unsaved_write_count} wait for the disk."
        return RejectReason.FULL.value if self._context.limiter.is_full else None

    def _metrics(self) -> list[Metric]:
        context = self._context
        store = self._store
        counters = self._hub.singleton(GameAndRefusalCounters)
        playing = Counter(link.session.activity.kind for link in connections.connected_player_links(context))
        self._activities.update(playing)
        players = {activity: playing[activity] for activity in sorted(self._activities)}
        rejected = {reason.name.lower(): context.rejections[reason] for reason in RejectReason}
        refused = {cause.value: counters.refusals[cause] for cause in ErrorCode}
        jobs = {name: pool.jobs for name, pool in self._pools.items()}
        metrics = [
            Metric("connections", "Players connected, on every port.", context.limiter.connected),
            Metric("max_connections", "The most that are let in.", context.limits.max_connections),
            Metric("players", "Players connected, by what they are doing.", players, "activity"),
            Metric("rooms", "Rooms that are open.", len(self._hub.singleton(RoomDirectory).by_code)),
            Metric("games_finished_total", "Games that have ended, of every kind.", counters.games_finished),
            Metric("connections_refused_total", "Connections turned away.", rejected, "cause"),
            Metric("refusals_total", "Lines refused, by their JSON error code.", refused, "cause"),
            Metric(
                "event_loop_lag_seconds", "The latest that a recent timer ran.", max(self._server.loop_lags)
            ),
            Metric("jobs_waiting", "Jobs that wait for a worker, or are running.", jobs, "queue"),
            Metric("unsaved_results", "Results that wait for the disk.", store.unsaved_write_count),
            Metric("saving", "1 while the data file can be written.", int(not store.save_error)),
        ]
        return [metric._replace(name=f"minesweeper_{metric.name}") for metric in metrics]
