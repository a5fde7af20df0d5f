"""Line mode: text, then a prompt."""

import textwrap

from ..engine.dig import DigGame
from ..engine.marks import MarksGame
from ..play.narration import code_text
from ..play.replies import LOOK, Reply
from ..play.room import Member, News, Phase, Topic
from ..play.session import MarksSetup, Session
from ..play.solo import SoloGame
from ..play.timed import Board
from . import originals, room_text
from .board_text import board_text, status
from .redraw import Redraw
from .view import Preferences

PROMPT = "> "
LOBBY = """\
Minesweeper
  play [beginner|intermediate|expert]   a game that never needs a guess
  race, coop, join CODE                 play with friends
  daily, scores                         today's board, and the best times
  screen                                keys and mouse, if you came by telnet
  help                                  everything else"""

_WIDTH = 79
_ASIDES_SHOWN = 2


class LineView:
    __slots__ = ("_marks", "_preferences", "_redraw", "_session", "_shown", "_unmarked", "_version")
    push_seconds = 0.35

    def __init__(self, session: Session, preferences: Preferences) -> None:
        self._session, self._preferences = session, preferences
        self._marks: MarksGame | None = None
        self._unmarked = ""  # the field of `_marks` and its prompt, drawn once
        self._shown: tuple[Member, int, Phase] | None = None  # the stage at which a room was last shown whole
        self._version = 0  # of the room, when it was last shown or reported
        self._redraw = Redraw(session)

    def reply(self, reply: Reply) -> str:
        activity = self._session.activity
        if reply is LOOK and type(activity) is MarksGame:  # most lines, so it is tested first
            if activity is not self._marks:
                self._marks, self._unmarked = activity, originals.unmarked_field(activity) + self._prompt()
            return originals.marks_field(self._unmarked, activity.marks, self._preferences.color)
        if reply.finished:
            ending = originals.ending(reply.finished, self._preferences.color)
            return ending if reply.closes else ending + PROMPT
        if reply.closes:
            return reply.text + "\n"
        text = _wrapped(reply.text) if reply.hint or reply.odds else reply.text
        if not reply.ok and not text.endswith("help.") and isinstance(activity, MarksGame | MarksSetup):
            text += " For commands, type help."
        scene = self._scene(whole=reply is LOOK) if reply.look else ""
        news = _news_text(self._session.take_news()) if reply.look or text else ""
        return _lines(scene, text, news) + self._prompt()

    def refresh(self) -> str:
        return ""

    def push(self) -> str:
        news, member = _news_text(self._session.take_news()), self._session.activity
        text = _lines(*self._room_update(member, news)) if isinstance(member, Member) else _lines(news)
        return f"\n{text}{PROMPT}" if text else ""

    def farewell(self, text: str) -> str:
        return ("" if self._prompt().endswith("\n") else "\n") + text + "\n"

    def close(self) -> str:
        self._redraw.cancel()
        return ""

    def _prompt(self) -> str:
        match self._session.activity:
            case MarksSetup():
                return originals.MINES_PROMPT
            case MarksGame():
                return originals.MARKS_PROMPT
            case DigGame():
                return originals.DIG_PROMPT
        return PROMPT

    def _scene(self, whole: bool) -> str:
        match self._session.activity:
            case MarksSetup():
                return ""
            case MarksGame() as game:
                return originals.marks_board(game, self._preferences.color)
            case DigGame() as game:
                return originals.dig_board(game, self._preferences.color)
            case SoloGame() as solo:
                board = self._board(self._session.board(), solo.title, with_lives=False)
                return _lines(board, self._code() if whole else "")
            case Member() as member if whole:
                invitation = room_text.invitation_line(self._session, member.room)
                return _lines(self._room(member, whole), self._code(), invitation)
            case Member() as member:
                return self._room(member, whole)
        return LOBBY

    def _code(self) -> str:
        board = self._session.board()
        return code_text(board.code) if board and board.code else ""

    def _board(self, board: Board | None, title: str, with_lives: bool) -> str:
        if not board:
            return ""
        return f"\n{board_text(board, self._preferences.color)}\n{status(board, with_lives)}   ({title})"

    def _room(self, member: Member, whole: bool) -> str:
        room = member.room
        shown, self._shown, self._version = self._shown, (member, room.round, room.phase), room.version
        current = room.board(member)
        self._redraw.drawn(current)
        board = self._board(current, f"{room.kind} {room.code}", with_lives=True)
        if not whole and shown == self._shown:
            return _lines(board, room_text.standings_line(member))
        return _lines(board or f"Room: {room.title}", room_text.roster(member), room_text.next_step(member))

    def _room_update(self, member: Member, news: str) -> tuple[str, ...]:
        """News is a short line. The board follows when a round begins or ends, or a redraw is due."""
        room = member.room
        if self._shown != (member, room.round, room.phase) and room.phase in (Phase.PLAYING, Phase.OVER):
            return news, self._room(member, whole=True)
        changed, self._version = self._version != room.version, room.version
        if room.phase is not Phase.PLAYING:
            return (news,)
        if not room.shares_a_board:
            return news, room_text.standings_line(member) if changed and not room.is_playing(member) else ""
        board = room.board(member)
        if board and self._redraw.is_due(board, may_be_typing=member.seated):
            return news, self._room(member, whole=False)
        return (news,)


def _news_text(news: list[News]) -> str:
    """A line for each message, and one for everything else. Asides give way when there are many."""
    skipped = [item for item in news if item.topic is Topic.ASIDE][:-_ASIDES_SHOWN]
    chat = [item.text for item in news if item.topic is Topic.CHAT]
    rest = [item.text for item in news if item.topic is not Topic.CHAT and item not in skipped]
    rest.sort(key=lambda text: "\n" in text)  # the end of a round has lines of its own, so it goes last
    return _lines(*chat, " ".join(["* ..." if skipped else "*", *rest]) if rest else "")


def _wrapped(text: str) -> str:
    return "\n".join(textwrap.fill(line, _WIDTH, subsequent_indent="  ") for line in text.splitlines())


def _lines(*parts: str) -> str:
    return "".join(part if part.endswith("\n") else part + "\n" for part in parts if part)
