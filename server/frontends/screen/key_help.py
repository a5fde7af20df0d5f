"""The page that explains the keys: those of the moment first, then those that never change."""

from ...play.scene import Action, Scene
from .parts import Page

_EVERYWHERE = """\
On a board
  arrows, hjkl    move. Home, End, PgUp and PgDn go to an edge.
  Tab             the next hidden cell beside a number. Shift-Tab goes back.
  space, Enter    open a cell, or chord a number that has all its flags
  f               flag or unflag
With the mouse
  left            open or chord as you let go: slide off to change your mind
  right           flag or unflag. So does left with Alt held.
  middle, wheel   chord, scroll
Anywhere
  :               any command, with a shell's editing keys and history
  Esc, Ctrl-L, q  clear the message, redraw, leave full screen"""


_NAMES = {" ": "space", "escape": "esc"}


def key_name(action: Action) -> str:
    return _NAMES.get(action.key, action.key)


def key_page(scene: Scene) -> Page:
    here = [
        f"  {key_name(each):16}{each.note or each.label or each.command.strip()}" for each in scene.actions
    ]
    return Page("\n".join([*["Here"] * bool(here), *here, _EVERYWHERE]))
