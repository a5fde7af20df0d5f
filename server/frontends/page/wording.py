"""Sentences are written for a prompt. The page has none, and what is typed at it is taken as keys."""

import re

from ...play.events.games import BoardCode
from ...play.scene import Scene
from ..words import describe

_SHARING = re.compile(rf"\n?^{re.escape(describe(BoardCode('')))}(\S+)$", re.MULTILINE)
_TYPE_A_WORD = re.compile(r"\bType ([a-z]+)(?=[.,]| (?:or|for|to) )")
_TYPE_OR_POINT = re.compile(r"\(type [^()]+, or ([a-z-]+)\)")
_BY_FINGER = {"click": "tap", "right-click": "hold"}


def reworded(text: str, scene: Scene) -> str:
    """It names a button or a gesture where there is one. The board's code has a box of its own."""
    labels = {action.command: action.label for action in scene.actions if action.label}

    def press(found: re.Match[str]) -> str:
        return f"Press {labels[found[1]]}" if found[1] in labels else found[0]

    return _TYPE_OR_POINT.sub(_point, _TYPE_A_WORD.sub(press, _SHARING.sub("", text)))


def code_on_show(message: str, scene: Scene) -> str | None:
    """A watcher has no board, and is only told the code."""
    if told := _SHARING.search(message):
        return told[1]
    return scene.board.code if scene.board else None


def _point(found: re.Match[str]) -> str:
    return f"({found[1]} or {_BY_FINGER[found[1]]})" if found[1] in _BY_FINGER else found[0]
