"""What a line means when it is no move: a command, or a mistake."""

from difflib import get_close_matches

from ..games.table import GAMES
from ..play.grammar import VERBS, split_command
from ..play.notation import LEVEL_WORDS
from ..play.refusals import NotUnderstoodError
from ..play.replies import BLANK, Outcome
from ..play.session import Session
from ..play.slips import bare
from ..play.text import quoted
from .table import COMMANDS

_SUGGESTIONS = {word: f"play {word}" for word in (*LEVEL_WORDS, *GAMES)}
_SUGGESTIONS |= {word: word for word in (*COMMANDS, *VERBS)}
_SUGGESTIONS |= {"exit": "quit", "q": "quit", "h": "help", "new": "play", "restart": "again"}
_SUGGESTIONS |= dict.fromkeys(("tutorial", "lesson", "lessons"), "learn")
_SUGGESTIONS |= dict.fromkeys(("open", "chord", "reveal", "mark"), "help moves")
_LONGEST_SUGGESTED = 20


def interpret(session: Session, line: str) -> Outcome | None:
    word, rest = split_command(line)
    if not word:
        return BLANK
    # Chat programs put a slash before a command, and full screen a colon.
    if command := COMMANDS.get("help" if word == "?" else bare(word).strip("/:")):
        rest = rest if bare(rest) or command.name == "say" else ""
        command.check_arguments(rest)
        return command.run(session, rest)
    nearest = get_close_matches(word[:_LONGEST_SUGGESTED], _SUGGESTIONS, n=1) if word not in VERBS else []
    suggestion = f" Did you mean {_SUGGESTIONS[nearest[0]]}?" if nearest else ""
    raise NotUnderstoodError(f"Expected {session.activity.expects}, not {quoted(word)}.", suggestion)
