"""Parts as JSON. web/parts.js has the same shapes, as the page's types."""

from collections.abc import Callable
from json import JSONEncoder
from typing import Any, TypeAlias

from ...play.events.diagram import Diagram
from ...play.notation import PRESETS, ROW_LETTERS
from ...play.scene import Action, Scene
from ...play.text import percent
from ..screen.parts import BoardPart, Contest, Parts, Tone
from ..screen.shades import marks_of
from ..screen.state import ScreenState
from .blocks import blocks_of

Fields: TypeAlias = dict[str, Any]

_encode = JSONEncoder(separators=(",", ":"), check_circular=False).encode
_COLOURS = 8  # of seats, in the style sheet
_BY_POINTING = ("open", "flag", "choose", "go")  # the page does these with the board and the menu themselves
_TOOLS = {":": "command", "i": "keys", "q": "text"}
_COMMAND_LINE = {"stem": "", "question": "Type a command, such as help."}
_UNSENT = object()


def frame(fields: Fields) -> str:
    """One record of a JSON text sequence (RFC 7464). It is ASCII, whatever the player's preferences."""
    return f"\x1e{_encode(fields)}\n" if fields else ""


class Framer:
    """Remembers what one page has been sent, and finds what it lacks."""

    __slots__ = ("_board", "_gauges", "_page_url", "_rest", "_sent", "stage")

    def __init__(self, page_url: str) -> None:
        self._page_url = page_url  # as friends see it
        self.stage = 0  # names the board on show, so that a pick meant for the last one can be dropped
        self._board: BoardPart | None = None
        self._gauges: object = _UNSENT
        self._rest: object = _UNSENT
        self._sent: Fields = {}

    def begin_stage(self) -> None:
        self.stage += 1
        self._board, self._rest = None, _UNSENT

    def changes(self, parts: Parts, scene: Scene, state: ScreenState) -> Fields:
        """A move changes only the gauges and the board, so one comparison passes over all the rest."""
        fields: Fields = {}
        gauges, board = parts.gauges, parts.board
        if gauges != self._gauges:
            self._gauges, fields["gauges"] = gauges, gauges
        if board and board != self._board:
            self._add_board(fields, board, scene)
        rest = parts[2:], state.advice, scene.board and (scene.board.state, scene.board.record_id)
        if rest != self._rest:
            self._rest = rest
            for name, value in _surroundings(parts, scene, state, self._page_url).items():
                if self._sent.get(name, _UNSENT) != value:
                    fields[name] = self._sent[name] = value
            if not board:
                fields["shape"] = None
        return fields

    def _add_board(self, fields: Fields, board: BoardPart, scene: Scene) -> None:
        last, self._board = self._board, board
        if not last or last.grid != board.grid:
            shared = scene.presence is not None and scene.presence.room.shares_a_board and scene.takes_moves
            fields |= _picture(board)
            fields["shape"] |= {"stage": self.stage, "shared": shared}
            self._sent.pop("chances", None)
            return
        if board.rows != last.rows:
            fields["rows"] = {y: row for y, row in enumerate(board.rows) if row != last.rows[y]}
        if board.cursor != last.cursor:
            fields["cursor"] = board.cursor
        if board.marks != last.marks:
            fields["marks"] = dict(board.marks)
        if board.others != last.others:
            fields["others"] = _others(board)


def _picture(board: BoardPart) -> Fields:
    grid = board.grid
    return {
        "shape": {"width": grid.width, "stride": grid.stride, "letters": ROW_LETTERS[: grid.height]},
        "rows": board.rows,
        "marks": dict(board.marks),
        "cursor": board.cursor,
        "others": _others(board),
    }


def _diagram(diagram: Diagram) -> Fields:
    grid, rows, overlay = diagram
    return _picture(BoardPart(grid, rows, marks_of(overlay), 0, ())) | {"cursor": overlay.focus}


def _others(board: BoardPart) -> dict[int, int]:
    return {cell: seat % _COLOURS for seat, cell in enumerate(board.others) if cell is not None}


def _surroundings(parts: Parts, scene: Scene, state: ScreenState, page_url: str) -> Fields:
    board, presence, standings = scene.board, scene.presence, parts.standings
    chances = state.advice.chances if state.advice else {}
    return {
        "title": parts.title,
        "player": parts.player,
        "mood": board.state if board else "",
        "caption": parts.caption,
        "chances": {cell: percent(chance) for cell, chance in chances.items()},
        "record": f"{page_url}/r/{board.record_id}" if board and board.record_id else None,
        "invitation": presence and {"code": presence.room.code, "link": presence.invitation.link},
        "notice": parts.notice and parts.notice._asdict(),
        "standings": standings and _shared(standings.contest, _contestants),
        "own": standings and standings.own,
        "chat": [(said.who, said.words) for said in parts.chat],
        "menu": _menu(parts, scene, state),
        "sheet": _sheet(parts),
        "message": ("", Tone.PLAIN) if parts.message.tone is Tone.QUESTION else parts.message,
        "actions": _actions(parts, scene, state),
    }


def _shared(contest: Contest, make: Callable[[Contest], Any]) -> Any:
    """Made once for everyone in the room."""
    return contest.drawn.get(make) or contest.drawn.setdefault(make, make(contest))


def _contestants(contest: Contest) -> list[Fields]:
    return [
        each._asdict() | {"seat": each.seat % _COLOURS, "share": round(each.share, 2)}
        for each in contest.contestants
    ]


def _menu(parts: Parts, scene: Scene, state: ScreenState) -> Fields | None:
    if not parts.menu:
        return None
    entries = [
        _choice(action) | {"note": action.note, "takes_level": entry.takes_level}
        for action, entry in zip(state.menu_on_show(scene), parts.menu.entries, strict=True)
    ]
    return {"entries": entries, "levels": list(PRESETS)}


def _sheet(parts: Parts) -> Fields | None:
    if parts.message.tone is Tone.QUESTION:
        return {"blocks": [{"prose": parts.message.text}], "secret": False}
    if not (page := parts.page):
        return None
    return {
        "blocks": list(blocks_of(page.text)),
        "secret": page.secret,
        "picture": page.diagram and _diagram(page.diagram),
    }


def _actions(parts: Parts, scene: Scene, state: ScreenState) -> list[Fields]:
    actions = []
    for action in parts.actions:
        fields = _choice(action) | {"key": action.key, "place": "answers" if state.is_modal else "actions"}
        if action.command == "sweep" and scene.takes_moves:
            fields["label"] = action.command  # a terminal has no room to list it, but a phone has no key
        elif not action.command and action.key in _TOOLS:
            fields |= {"label": _TOOLS[action.key], "place": "tools"} | (
                _COMMAND_LINE if action.key == ":" else {}
            )
        elif not action.command and action.label in _BY_POINTING:
            continue
        actions.append(fields)
    return actions


def _choice(action: Action) -> Fields:
    typed = {"stem": action.command, "question": action.question} if action.command.endswith(" ") else {}
    return {"label": action.label} | typed
