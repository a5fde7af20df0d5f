"""The keys and the menu that a room offers."""

from functools import cache

from ..play.scene import Action, Phase
from ..play.shortcuts import DETAILS, NAME, TALK, TICKET, with_shortcuts
from .bot import SKILLS

_ASK_NAME = "Type their name, then Enter."
_END_FOR_ALL = "End this round for everyone?"
_ASK_OPTIONS = "Type any of: a level, lives N, limit SECONDS, limit off, show, show off."


@cache
def keys(hosting: bool, seated: bool, phase: Phase) -> tuple[Action, ...]:
    doubt = _END_FOR_ALL if hosting and phase is Phase.PLAYING else ""
    start = Action("n", "start" if hosting else "", "start", doubt)
    return with_shortcuts(start, TALK, DETAILS, Action("m", "leave", "leave", "Give up your seat?" * seated))


@cache
def menu(
    hosting: bool, seated: bool, phase: Phase, race: bool, locked: bool, guest: bool
) -> tuple[Action, ...]:
    """The most needed first, since `help` opens with the first few."""
    playing = phase is Phase.PLAYING
    watch = Action("", "Watch", "watch", "Give up your seat?" * playing, "and give up your seat")
    entries = [
        (hosting and playing, Action("", "End the round", "end", _END_FOR_ALL)),
        (hosting, Action("", "Start on a level", "start {level}", _END_FOR_ALL * playing)),
        (hosting and race, Action("", "Start with options", "start ", _ASK_OPTIONS, "lives, limit, show")),
        *((hosting and race, Action("", f"Add a computer: {name}", f"bot {name}")) for name in SKILLS),
        (True, watch if seated else Action("", "Take a seat", "join")),
        (hosting and locked, Action("", "Unlock the room", "unlock")),
        (hosting and not locked, Action("", "Lock the room", "lock", note="nobody new may enter")),
        (hosting, Action("", "Remove someone", "kick ", _ASK_NAME)),
        (hosting, Action("", "Mute someone", "mute ", _ASK_NAME)),
        (hosting, Action("", "Unmute someone", "unmute ", _ASK_NAME)),
        (hosting, Action("", "Hand the room over", "host ", _ASK_NAME)),
        (race, Action("", "See a racer's board", "look ", _ASK_NAME)),
        (True, Action("", "Ignore someone", "ignore ", _ASK_NAME, "or stop ignoring them")),
        (guest, NAME),
        (guest, TICKET),
    ]
    return tuple(action for offered, action in entries if offered)
