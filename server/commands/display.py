"""How things are shown."""

from ..play.events.base import JsonBegun, Switched
from ..play.language.grammar import tidy
from ..play.refusals import Cause, RefusedError
from ..play.replies import Reply
from ..play.session import Session
from .arguments import read_switch
from .command import command
from .pages import KEYS


@command(
    "screen [raw]",
    "full screen, with keys and mouse",
    "It needs telnet or the bundled client. With only nc, connect with\n"
    f"  stty raw -echo; nc HOST PORT; stty sane\nand type screen raw, which you will not see.\n{KEYS}",
)
def screen(session: Session, typed: str) -> None:
    if tidy(typed) not in ("", "raw"):
        raise RefusedError(Cause.BAD_ARGUMENT, "Expected screen or screen raw.")
    session.link.display.use_screen(raw=bool(typed))


@command(
    "json",
    "one JSON object a line, for programs",
    "Each has ok, text, game and room. There is no way back, and no game will rank.",
)
async def json(session: Session, typed: str) -> Reply:
    session.link.display.use_json()
    session.link.automated = True
    session.leave_lines_only_game()
    session.mind_ranking()
    await session.saved()
    return Reply(JsonBegun(), look=True)


@command("color on|off", "ANSI colour")
def color(session: Session, typed: str) -> Reply:
    return _switch(session, "color", typed)


@command("ascii on|off", "ASCII-only output")
def ascii_only(session: Session, typed: str) -> Reply:
    return _switch(session, "ascii", typed)


@command(
    "quiet on|off",
    "moves in words, as for a screen reader",
    "In line mode, a move is answered with what changed instead of the board,\n"
    "and a room reports only chat and how rounds start and end. See also help look.",
)
def quiet(session: Session, typed: str) -> Reply:
    return _switch(session, "quiet", typed)


def _switch(session: Session, preference: str, typed: str) -> Reply:
    on = read_switch(preference, typed)
    session.choose(preference, on)
    return Reply(Switched(preference, on))
