"""JSON mode: one object for each line, for bots and tests."""

import json
from dataclasses import asdict
from typing import Any, TypeAlias

from ..engine.classic import State
from ..play.notation import cell_name
from ..play.records import Tally
from ..play.replies import Reply
from ..play.room import Room, Topic
from ..play.session import Session
from ..play.timed import Board
from .cells import board_rows

Json: TypeAlias = dict[str, Any]

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class JsonView:
    __slots__ = ("_session", "_shown")
    push_seconds = 0.25

    def __init__(self, session: Session) -> None:
        self._session = session
        self._shown = 0  # the room's version in the last object sent

    def reply(self, reply: Reply) -> str:
        fields: Json = {}
        if (hint := reply.hint) and (board := self._session.board()):
            cell = cell_name(board.level.grid, hint.cell)
            fields["hint"] = {"cell": cell, "chance": hint.chance, "exact": hint.exact, "reason": reply.text}
        if (odds := reply.odds) and (board := self._session.board()):
            grid = board.level.grid
            fields["odds"] = {cell_name(grid, cell): chance for cell, chance in sorted(odds.chances.items())}
            fields["exact"] = odds.exact
        if reply.key:
            fields["key"] = reply.key
        if reply.scores is not None:
            fields["scores"] = [{"name": s.name, "seconds": s.seconds, "bbbv": s.bbbv} for s in reply.scores]
        if reply.tallies is not None:
            fields["stats"] = _stats(reply.tallies)
        return _line({"ok": reply.ok, "text": reply.text, **self._state(), **fields})

    def refresh(self) -> str:
        return ""

    def push(self) -> str:
        news, room = self._session.take_news(), self._session.room
        events = [("say", item.text) for item in news if item.topic is Topic.CHAT]
        others = [item.text for item in news if item.topic is not Topic.CHAT]
        if others or (not events and room and room.version != self._shown):
            events.append(("room", "\n".join(others)))
        state = self._state() if events else {}
        return "".join(_line({"event": event, "text": text, **state}) for event, text in events)

    def farewell(self, text: str) -> str:
        return _line({"event": "bye", "text": text, **self._state()})

    def close(self) -> str:
        return ""

    def _state(self) -> Json:
        board, room = self._session.board(), self._session.room
        self._shown = room.version if room else 0
        return {"game": board and _game(board), "room": room and _room(room)}


def _line(fields: Json) -> str:
    return _encode(fields) + "\n"


def _game(board: Board) -> Json:
    game = {
        "width": board.level.width,
        "height": board.level.height,
        "mines": board.level.mines,
        "lives": board.lives,
        "seconds": board.seconds,
        "state": board.state,
        "rows": board_rows(board),
    }
    if board.state is not State.PLAYING:
        game |= {"bbbv": board.bbbv, "ranked": board.ranked}
    return game | ({"code": board.code} if board.code else {})


def _room(room: Room) -> Json:
    return {
        "code": room.code,
        "kind": room.kind,
        "host": room.host and room.host.name,
        "state": room.phase,
        "players": [
            {
                "name": standing.member.name,
                "opened": standing.opened,
                "lives": standing.lives,
                "place": standing.place,
            }
            for standing in room.standings()
        ],
    }


def _stats(tallies: dict[str, Tally]) -> Json:
    total = Tally.total(tallies.values())
    return {
        "played": total.played,
        "won": total.won,
        "levels": {category: asdict(tally) for category, tally in sorted(tallies.items())},
    }
