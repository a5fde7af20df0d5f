"""The keys and menu entries that mean the same in every game and room."""

from .message import Heading, Message, Table
from .scene import Action

HINT = Action("?", "hint", "hint", note="a hint: a safe cell and why, or the best guess")
ODDS = Action("o", "odds", "odds", note="each cell's chance of a mine")
TALK = Action("t", "talk", "say ", "What do you want to say?", "talk to the room")
DETAILS = Action("v", "room", "look", note="view the whole room, or a message that was cut short")
MENU = Action("m", "menu", "leave", note="leave for the menu")
REVIEW = Action("e", "review", "review", note="a coach's verdict on each move")
RULES = Action("", "The rules", "rules")
HISTORY = Action("", "Your games", "history", note="each with its id")
NAME = Action("", "Take a name", "name ", "What name do you want?", "to keep your scores")
RENAME = Action("", "Change your name", "rename ", "What is your new name?", "and keep your key and scores")
TICKET = Action("", "Show your ticket", "ticket", note="a guest's way back after a drop")
SWEEP = Action("s", "", "sweep", note="sweep: chord everywhere", button="sweep")
# These keys work everywhere. Where hints, odds or chat are not offered, their keys get a refusal instead.
_UNLISTED = (
    *(action._replace(label="", note="") for action in (HINT, ODDS, TALK)),
    DETAILS._replace(label=""),
    SWEEP,
)

_BOARD_KEYS = (
    ("arrows, hjkl", "move. Home, End, PgUp and PgDn go to an edge."),
    ("Tab", "the next hidden cell beside a number. Shift-Tab goes back."),
    ("space, Enter", "open a cell, or chord a number that has all its flags"),
    ("f", "flag or unflag"),
)
_MOUSE_BUTTONS = (
    ("left", "open or chord as you let go: slide off to change your mind"),
    ("right", "flag or unflag. So does left with Alt held."),
    ("middle, wheel", "chord, scroll"),
)
_GLOBAL_KEYS = (
    ("i, F1", "the keys that work where you are"),
    (":", "any command, with a shell's editing keys and history"),
    ("Esc, Ctrl-L, q", "clear the message, redraw, leave full screen"),
)
KEY_HELP = Message(
    Heading("On a board"),
    Table((), _BOARD_KEYS),
    Heading("With the mouse, which also works the menu and the bottom line"),
    Table((), _MOUSE_BUTTONS),
    Heading("Anywhere"),
    Table((), _GLOBAL_KEYS),
)


def with_standard_keys(*listed: Action) -> tuple[Action, ...]:
    """Return an activity's actions, followed by the standard keys that it lacks, left unlisted."""
    keys = {action.key for action in listed}
    return *listed, *(action for action in _UNLISTED if action.key not in keys)
