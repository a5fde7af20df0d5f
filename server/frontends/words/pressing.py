"""Sentences are written for a prompt. The page has none, and what is typed at it is taken as keys."""

import re

from ...play.scene import Scene

_TYPE_A_WORD = re.compile(r"\bType ([a-z]+)(?=[.,]| (?:or|for|to) )")
_TYPE_OR_POINT = re.compile(r"\(type [^()]+, or ([a-z-]+)\)")
_BY_FINGER = {"click": "tap", "right-click": "hold"}


def for_pressing(text: str, scene: Scene) -> str:
    """It names a button or a gesture where there is one, in place of what to type."""
    labels = {action.command: action.label for action in scene.actions if action.label}

    def press(found: re.Match[str]) -> str:
        return f"Press {labels[found[1]]}" if found[1] in labels else found[0]

    return _TYPE_OR_POINT.sub(_point, _TYPE_A_WORD.sub(press, text))


def _point(found: re.Match[str]) -> str:
    return f"({found[1]} or {_BY_FINGER[found[1]]})" if found[1] in _BY_FINGER else found[0]
