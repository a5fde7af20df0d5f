"""The one table of commands. It drives parsing, `help` and the suggestions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from ..engine.dig import DigGame
from ..engine.marks import MarksGame
from ..play.actions import advice, classic, originals, players, rooms, scores
from ..play.coop import Coop
from ..play.notation import read_code
from ..play.race import Race
from ..play.replies import LOOK, Outcome, RefusedError, Reply
from ..play.room import Room
from ..play.session import MarksSetup, Session
from ..play.text import quoted
from . import help_topics
from .grammar import read_settings, read_switch, tidy
from .view import Preferences

ENDED = "The connection has ended."  # some netcats stay open, so the player has to be told
GOODBYE = Reply(f"Goodbye! {ENDED}", closes=True)


class Controls(Protocol):
    """What a command may touch: the session, and the way it is shown."""

    session: Session
    preferences: Preferences

    def require_line_mode(self, what: str) -> None: ...

    def use_json(self) -> Outcome: ...

    def use_screen(self, raw: bool) -> Outcome | None: ...


@dataclass(frozen=True, slots=True)
class Command:
    usage: str
    summary: str
    run: Callable[[Controls, str], Outcome | None]  # given the rest of the line, as typed

    @property
    def name(self) -> str:
        return self.usage.partition(" ")[0]

    def check_arguments(self, typed: str) -> None:
        arguments = self.usage.partition(" ")[2]
        if bool(typed) != bool(arguments) and not arguments.startswith("["):
            raise RefusedError(f"Expected {self.usage}{' on its own' if typed else ''}: {self.summary}.")


def _play(controls: Controls, typed: str) -> Outcome:
    session, words = controls.session, tidy(typed)
    if words in ("marks", "dig"):
        controls.require_line_mode(words)
        return originals.play_marks(session) if words == "marks" else originals.play_dig(session)
    if "-" in words and "/" not in words:
        if " " in words:
            raise RefusedError("Expected play CODE on its own, with no spaces in the code.")
        return classic.play_code(session, *read_code(words))
    settings = read_settings(words, "random")
    return classic.play(session, settings.level, settings.no_guess)


def _open_room(kind: type[Room]) -> Callable[[Controls, str], Outcome]:
    def run(controls: Controls, typed: str) -> Outcome:
        settings = read_settings(typed, "lives")
        return rooms.open_room(controls.session, kind, settings.level, settings.lives)

    return run


def _scores(controls: Controls, typed: str) -> Outcome:
    if tidy(typed) == "daily":
        return scores.daily_scores(controls.session)
    if "daily" in tidy(typed).split():
        raise RefusedError("Expected scores daily on its own: the daily board has one list.")
    settings = read_settings(typed, "random")
    return scores.level_scores(controls.session, settings.level, settings.no_guess)


def _screen(controls: Controls, typed: str) -> Outcome | None:
    if tidy(typed) not in ("", "raw"):
        raise RefusedError("Expected screen or screen raw.")
    return controls.use_screen(raw=bool(typed))


def _color(controls: Controls, typed: str) -> Reply:
    controls.preferences.color = read_switch("color", typed)
    return Reply(f"Colour is {tidy(typed)}.")


def _ascii(controls: Controls, typed: str) -> Reply:
    controls.preferences.ascii = read_switch("ascii", typed)
    return Reply(f"ASCII-only output is {tidy(typed)}.")


def _help(controls: Controls, typed: str) -> Reply:
    topic = tidy(typed)
    if not topic:
        rows = [f"  {command.usage:30} {command.summary}" for command in COMMANDS.values()]
        return Reply("\n".join([*rows, _how_to_move(controls.session)]))
    command, details = COMMANDS.get(topic), help_topics.TOPICS.get(topic, "")
    if not command and not details:
        raise RefusedError(f"There is no help on {quoted(topic)}. For the commands, type help.")
    headline = f"{command.usage}: {command.summary}.\n" if command else ""
    return Reply((headline + details).rstrip())


def _how_to_move(session: Session) -> str:
    if isinstance(session.activity, MarksSetup | MarksGame):
        return "Give a number of mines, then mark each with x (column) and y (row), like 3 2."
    if isinstance(session.activity, DigGame):
        return "Dig with a row and then a column, like 3 2."
    return "In a game, c4 opens a cell and f c4 flags it. More: help moves, help COMMAND."


COMMANDS = {
    command.name: command
    for command in (
        Command("play [LEVEL] [random]", "a classic game; or play CODE, marks or dig", _play),
        Command("daily", "today's board, the same for everyone", lambda c, _: classic.daily(c.session)),
        Command("hint", "a safe cell, and why it is safe", lambda c, _: advice.hint(c.session)),
        Command("odds", "each hidden cell's chance of a mine", lambda c, _: advice.odds(c.session)),
        Command("race [LEVEL] [lives N]", "open a room and race on one layout", _open_room(Race)),
        Command("coop [LEVEL] [lives N]", "open a room and share one board", _open_room(Coop)),
        Command("join CODE", "take a seat in a room", lambda c, t: rooms.enter(c.session, tidy(t), True)),
        Command("watch CODE", "look on in a room", lambda c, t: rooms.enter(c.session, tidy(t), False)),
        Command("start", "as host, begin a round", lambda c, _: rooms.start(c.session)),
        Command("say TEXT", "talk to the room", lambda c, t: rooms.say(c.session, t)),
        Command("kick NAME", "as host, remove someone for good", lambda c, t: rooms.kick(c.session, t)),
        Command("leave", "go to the lobby", lambda c, _: rooms.leave(c.session)),
        Command("name NAME", "claim a name, and get its key", lambda c, t: players.claim_name(c.session, t)),
        Command("login KEY", "take back your name and game", lambda c, t: players.login(c.session, tidy(t))),
        Command("scores [LEVEL|daily] [random]", "each name's best time", _scores),
        Command("stats", "your own record", lambda c, _: scores.stats(c.session)),
        Command("screen [raw]", "full screen, with keys and mouse", _screen),
        Command("json", "one JSON object a line, for programs", lambda c, _: c.use_json()),
        Command("color on|off", "ANSI colour", _color),
        Command("ascii on|off", "ASCII-only output", _ascii),
        Command("look", "show the game or room again", lambda c, _: LOOK),
        Command("help [COMMAND]", "this list, or more on one command", _help),
        Command("quit", "disconnect", lambda c, _: GOODBYE),
    )
}
