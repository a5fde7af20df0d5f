"""The keys and menu entries that mean the same in every game and room."""

from .scene import Action

HINT = Action("?", "hint", "hint", note="a hint: a safe cell and why, or the best guess")
ODDS = Action("o", "odds", "odds", note="each cell's chance of a mine")
TALK = Action("t", "talk", "say ", "Type your message, then Enter.", "talk to the room")
DETAILS = Action("v", "room", "look", note="view the whole room, or a message that was cut short")
MENU = Action("m", "menu", "leave", note="leave for the menu")
RULES = Action("", "The rules", "rules")
HISTORY = Action("", "Your games", "history", note="each with its id")
NAME = Action("", "Take a name", "name ", "Type the name that you want, then Enter.", "to keep your scores")
TICKET = Action("", "Show your ticket", "ticket", note="a guest's way back after a drop")
_SWEEP = Action("s", "sweep", "sweep", note="sweep: chord everywhere")
# Where an activity does not offer the first three, they only say why not.
_UNLISTED = (
    *(action._replace(label="", note="") for action in (HINT, ODDS, TALK)),
    *(action._replace(label="") for action in (DETAILS, _SWEEP)),
)

STANDING_KEYS = """\
On a board
  arrows, hjkl    move. Home, End, PgUp and PgDn go to an edge.
  Tab             the next hidden cell beside a number. Shift-Tab goes back.
  space, Enter    open a cell, or chord a number that has all its flags
  f               flag or unflag
With the mouse, which also works the menu and the bottom line
  left            open or chord as you let go: slide off to change your mind
  right           flag or unflag. So does left with Alt held.
  middle, wheel   chord, scroll
Anywhere
  i, F1           the keys that work where you are
  :               any command, with a shell's editing keys and history
  Esc, Ctrl-L, q  clear the message, redraw, leave full screen"""


def with_shortcuts(*listed: Action) -> tuple[Action, ...]:
    """The actions that an activity lists, and the other shortcuts unlisted."""
    keys = {action.key for action in listed}
    return *listed, *(action for action in _UNLISTED if action.key not in keys)
