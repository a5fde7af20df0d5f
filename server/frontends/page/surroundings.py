"""Every part but the board and its gauges, as the page is told of them."""

from ...engine.classic import State
from ...play.events.games import BoardCode
from ...play.language.notation import PRESETS
from ...play.scene import Scene
from ...protocols.compact_json import encode
from .. import room_text
from ..screen.parts import Contest, Parts, Tone
from ..screen.shades import marks_of
from ..screen.state import ScreenState
from ..words import describe
from ..words.pressing import for_pressing
from .blocks import blocks_of
from .boards import picture, shape
from .buttons import buttons, choice
from .encoding import Encoded, Fields


def surroundings(parts: Parts, scene: Scene, state: ScreenState, page_url: str) -> Fields:
    board, room_view, standings = scene.board, scene.room_view, parts.standings
    message, tone = parts.message
    if code := (board and board.code) or (room_view and room_view.room.board_code):
        message = message.replace(f"\n{describe(BoardCode(code))}", "")  # it has a box of its own
    return {
        "title": parts.title.removesuffix(f" - {scene.status}"),
        "badge": scene.status,
        "player": parts.player,
        "mood": _mood(scene),
        "timer": parts.timer,
        "caption": for_pressing(parts.caption, scene),
        "message": ("", Tone.PLAIN) if tone is Tone.QUESTION else (for_pressing(message, scene), tone),
        "record": f"{page_url}/r/{board.record_id}" if board and board.record_id else None,
        "code": code,
        "invitation": room_view and {"code": room_view.room.code, "link": room_view.invitation.link},
        "notice": _notice(parts, scene),
        "standings": standings and _standings(standings.contest),
        "own": standings and standings.own,
        "chat": [(said.who, said.words) for said in parts.chat],
        "menu": _menu(parts, scene, state),
        "sheet": _sheet(parts),
        "actions": buttons(parts, scene, state),
    }


def _mood(scene: Scene) -> str:
    if scene.board and scene.board.state is not State.PLAYING:
        return scene.board.state
    if scene.takes_moves:
        return "playing"
    return "watching" if scene.room_view and not scene.room_view.seated else ""


def _notice(parts: Parts, scene: Scene) -> Fields | None:
    if not (parts.notice and scene.room_view) or parts.menu:
        return None
    return parts.notice._asdict() | {"next_step": room_text.next_step(scene.room_view, "Press Start")}


def _standings(contest: Contest) -> Encoded:
    if not (encoded := contest.drawn.get(Encoded)):
        rows = [
            (each.seat, round(each.share, 2), each.place, each.name, each.remark, each.score, each.points)
            for each in contest.contestants
        ]
        encoded = contest.drawn[Encoded] = Encoded(encode({"shape": shape(contest.grid), "rows": rows}))
    return encoded


def _menu(parts: Parts, scene: Scene, state: ScreenState) -> Fields | None:
    if not parts.menu:
        return None
    entries = [
        choice(action) | {"note": action.note, "takes_level": entry.takes_level}
        for action, entry in zip(state.menu_on_show(scene), parts.menu.entries, strict=True)
    ]
    return {"entries": entries, "levels": list(PRESETS), "main": not state.shows_more}


def _sheet(parts: Parts) -> Fields | None:
    if parts.message.tone is Tone.QUESTION:
        return {"blocks": [{"prose": parts.message.text}], "secret": False}
    if not (page := parts.page):
        return None
    sheet: Fields = {"blocks": list(blocks_of(page.text)), "secret": page.secret}
    if page.diagram:
        grid, rows, overlay = page.diagram
        sheet["picture"] = picture(grid, rows, marks_of(overlay), overlay.focus)
    return sheet
