"""What a line means when it is no move: a command, or a mistake."""

from difflib import get_close_matches

from ..games.table import GAMES
from ..play.language.grammar import VERBS, split_command
from ..play.language.normalise import find_board_code, strip_punctuation
from ..play.language.notation import LEVEL_WORDS
from ..play.language.text import quote_input
from ..play.message import Offer
from ..play.players import tokens
from ..play.refusals import NotUnderstoodError
from ..play.replies import BLANK, Outcome
from ..play.session import Session
from .table import COMMANDS

_OTHER_NAMES = {"": "help", "tutorial": "learn"}  # the first is what is left of "?"
_SUGGESTIONS = {word: f"play {word}" for word in (*LEVEL_WORDS, *GAMES)}
_SUGGESTIONS |= {word: word for word in (*COMMANDS, *VERBS)}
_SUGGESTIONS |= {"exit": "quit", "q": "quit", "h": "help", "new": "play", "restart": "again"}
_SUGGESTIONS |= dict.fromkeys(("lesson", "lessons"), "learn")
_SUGGESTIONS |= dict.fromkeys(("open", "chord", "reveal", "mark"), "help moves")
_LONGEST_SUGGESTED = 20
_TAKERS = {  # by the length of what they take
    tokens.ROOM_CODE_LENGTH: "join {}",
    tokens.RECORD_ID_LENGTH: "replay {}",
    tokens.TICKET_GROUPS * tokens.KEY_GROUP_LENGTH: "login and that ticket",
    tokens.KEY_GROUPS * tokens.KEY_GROUP_LENGTH: "login and that key",
}


def interpret(session: Session, line: str) -> Outcome | None:
    word, rest = split_command(line)
    if not word:
        return BLANK
    # Chat programs put a slash before a command, and full screen a colon.
    name = strip_punctuation(word).strip("/:?") or word.strip("?")
    if command := COMMANDS.get(_OTHER_NAMES.get(name, name)):
        rest = rest if strip_punctuation(rest) or command.name == "say" else ""
        command.check_arguments(rest)
        return command.run(session, rest)
    meant = _likely_meaning(word)
    suggestion = Offer(meant, meant, sentence=f"Did you mean {meant}?") if meant else None
    raise NotUnderstoodError(f"Expected {session.activity.expects}, not {quote_input(word)}.", suggestion)


def _likely_meaning(word: str) -> str | None:
    """The command that was mistyped, or the one that takes what was pasted without it."""
    if word in VERBS:
        return None
    if nearest := get_close_matches(word[:_LONGEST_SUGGESTED], _SUGGESTIONS, n=1):
        return _SUGGESTIONS[nearest[0]]
    token = tokens.normalise_token(word)
    if set(token) <= set(tokens.ALPHABET) and len(token) in _TAKERS:
        return _TAKERS[len(token)].format(token)
    return "play and that code" if word[0].isdigit() and find_board_code(word) else None
