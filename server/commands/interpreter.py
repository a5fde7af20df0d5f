"""Runs a line that is not a move as a command, or suggests what the player probably meant."""

from difflib import get_close_matches

from ..engine.classic import MoveKind
from ..games.table import GAMES
from ..play.language.grammar import VERBS, split_command
from ..play.language.normalise import clean_board_code, strip_punctuation
from ..play.language.notation import LEVEL_WORDS
from ..play.language.text import quote_input
from ..play.message import Offer
from ..play.players import tokens
from ..play.refusals import RULES_OFFER, NotUnderstoodError
from ..play.replies import BLANK, Outcome
from ..play.session import Session
from .table import COMMANDS

_ALIASES = {"": "help", "tutorial": "learn"}  # A lone "?" is empty once its punctuation is stripped.

# Each word that a player may have been aiming for, and the command to suggest for it.
_SUGGESTIONS = {word: f"play {word}" for word in (*LEVEL_WORDS, *GAMES)}
_SUGGESTIONS |= {word: word for word in (*COMMANDS, *VERBS)}
_SUGGESTIONS |= {"exit": "quit", "q": "quit", "h": "help", "new": "play", "restart": "again"}
_SUGGESTIONS |= dict.fromkeys(("lesson", "lessons"), "learn")
_SUGGESTIONS |= dict.fromkeys(("open", "chord", "reveal", "mark"), "help moves")
_SUGGESTIONS |= {"league": "results", "matches": "results all", "csv": "results csv"}
_SUGGESTIONS |= {"rating": "scores rating"}
_QUESTION_WORDS = ("what", "what's", "whats", "how", "huh", "eh", "why", "wtf")
_MOST_CHARACTERS_COMPARED = 20


def run_command_line(session: Session, line: str) -> Outcome | None:
    """Run the command that a line names, or raise `NotUnderstoodError` with a suggestion."""
    word, rest = split_command(line)
    if not word:
        return BLANK
    # Chat programs put a slash before a command, and full screen a colon.
    name = strip_punctuation(word).strip("/:?") or word.strip("?")
    if command := COMMANDS.get(_ALIASES.get(name, name)):
        if not strip_punctuation(rest) and command.name != "say":
            rest = ""  # Punctuation alone is no argument, except as chat.
        command.check_arguments(rest)
        return command.run(session, rest)
    if tokens.contains_key_or_ticket(line):  # The first word alone may be a part of it.
        text = f"Expected {session.activity.expects}, not {quote_input(line)}."
        raise NotUnderstoodError(text, _login_suggestion(line))
    text = f"Expected {session.activity.expects}, not {quote_input(word)}."
    raise NotUnderstoodError(text, _suggestion_for(word))


def _suggestion_for(word: str) -> Offer | None:
    """Offer the command that was mistyped, or the one that takes what was pasted without it."""
    if word in VERBS:
        return None
    if strip_punctuation(word).strip("?") in _QUESTION_WORDS:
        return RULES_OFFER
    if nearest := get_close_matches(word[:_MOST_CHARACTERS_COMPARED], _SUGGESTIONS, n=1):
        return _did_you_mean(_SUGGESTIONS[nearest[0]])
    token = tokens.normalise_token(word)
    if set(token) <= set(tokens.ALPHABET):
        if len(token) == tokens.ROOM_CODE_LENGTH:
            return _did_you_mean(f"join {token}")
        if len(token) == tokens.RECORD_ID_LENGTH:
            return _did_you_mean(f"results {token}" if "/m/" in word else f"replay {token}")
    if word[0].isdigit() and (code := clean_board_code(word)):
        return Offer("Play that board", f"play {code}", sentence="Did you mean play and that code?")
    return None


def _login_suggestion(line: str) -> Offer:
    """Offer `login` for a secret that was typed without it, ready to run if the secret is all there is."""
    token = tokens.normalise_token(line)
    sentence = f"Did you mean login and that {'ticket' if tokens.looks_like_a_ticket(token) else 'key'}?"
    if set(token) <= set(tokens.ALPHABET):
        return Offer("Log in", f"login {token}", sentence=sentence)
    return Offer("Log in", "login", argument="KEY", sentence=sentence)


def _did_you_mean(line: str) -> Offer:
    """Offer a command line, with a blank for its argument if it cannot be run without one."""
    argument = ""
    if line in VERBS and VERBS[line] is not MoveKind.SWEEP:
        argument = "CELL"
    elif line in COMMANDS and COMMANDS[line].needs_arguments:
        argument = COMMANDS[line].arguments
    return Offer(line, line, argument=argument, sentence=f"Did you mean {line}?")
