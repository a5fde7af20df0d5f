"""What one line means: a command, a move in the current game, or a mistake."""

from difflib import get_close_matches

from ..engine.dig import DigGame
from ..play.actions import classic, originals
from ..play.notation import PRESETS
from ..play.replies import Outcome, RefusedError, Reply
from ..play.room import Member
from ..play.session import Original, Session
from ..play.solo import SoloGame
from ..play.text import quoted
from ..protocols.events import BadLine
from ..protocols.lines import MAX_LINE_BYTES
from .commands import COMMANDS, Controls
from .grammar import VERBS, looks_like_moves, read_moves, read_numbers, split_command

BLANK = Reply()

# Nearly every line of `marks` and `dig` is one of these, so they are parsed once.
_USUAL_MOVES = {line: read_numbers(line) for line in (f"{a} {b}" for a in range(1, 10) for b in range(1, 10))}
_FAULTS = {
    BadLine.TOO_LONG: f"That line is too long: the most is {MAX_LINE_BYTES} bytes.",
    BadLine.NOT_UTF8: "That line is not UTF-8 text.",
    BadLine.LONG_SEQUENCE: "That line held an escape or telnet sequence that was too long.",
}
_SUGGESTIONS = {word: word for word in (*COMMANDS, *VERBS) if len(word) > 1}
_SUGGESTIONS |= {word: f"play {word}" for word in (*PRESETS, "marks")}
_SUGGESTIONS |= {"exit": "quit", "q": "quit", "?": "help", "h": "help", "new": "play", "restart": "play"}
_SUGGESTIONS |= dict.fromkeys(("open", "chord", "reveal", "mark"), "help moves")
_LONGEST_SUGGESTED = 20


def interpret(controls: Controls, line: str) -> Outcome | None:
    session = controls.session
    activity = session.activity
    if isinstance(activity, Original) and (numbers := _USUAL_MOVES.get(line) or read_numbers(line)):
        return originals.answer(session, activity, numbers)
    word, rest = split_command(line)
    if not word:
        return BLANK
    if command := COMMANDS.get(word):
        command.check_arguments(rest)
        return command.run(controls, rest)
    if isinstance(activity, SoloGame | Member) and looks_like_moves(line):
        level = activity.room.level if isinstance(activity, Member) else activity.timed.game.level
        return classic.move(session, read_moves(level.grid, line))
    raise _mistake(session, word)


def reject(session: Session, fault: BadLine) -> RefusedError:
    if isinstance(session.activity, DigGame):
        return RefusedError(originals.expected(session.activity))
    return RefusedError(_FAULTS[fault])


def _mistake(session: Session, word: str) -> RefusedError:
    activity = session.activity
    if isinstance(activity, DigGame):
        return RefusedError(originals.expected(activity))
    nearest = get_close_matches(word[:_LONGEST_SUGGESTED], _SUGGESTIONS, n=1) if word not in VERBS else []
    suggestion = f" Did you mean {_SUGGESTIONS[nearest[0]]}?" if nearest else ""
    if isinstance(activity, Original):
        return RefusedError(originals.expected(activity) + suggestion)
    if activity is None and looks_like_moves(word):
        return RefusedError("There is no game to move in. Type play to start one, or help.")
    wanted = "a command" if activity is None else "a cell like c4 or a command"
    return RefusedError(f"Expected {wanted}, not {quoted(word)}.{suggestion or ' Type help for the list.'}")
