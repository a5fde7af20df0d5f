"""Replies and news as JSON objects."""

from collections.abc import Sequence

from ...play.events.base import Event, Goodbye, Importance, Text
from ...play.events.players import Announcement
from ...play.replies import BLANK, Reply
from ...play.scene import Scene
from ...protocols.compact_json import encode
from ..view import Controls, View
from ..words import describe, narrate
from .fields import fields_of
from .rooms import room_json
from .state import game_json, members


class JsonView(View):
    __slots__ = ("_controls", "_shown")
    push_seconds = 0.25

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._shown = 0  # the room's version in the last object sent

    def reply(self, reply: Reply, more_input: bool) -> str:
        if reply is BLANK:
            return ""
        scene, events = self._scene(), reply.events
        if scene.caption and scene.board and reply.look:
            events += (Text(describe(scene.caption)),)  # only its words: every object has its fields
        return _object('"ok":true' if reply.ok else '"ok":false', events, self._state(scene))

    def push(self) -> str:
        news, shown, state = self._controls.take_news(), self._shown, self._state(self._scene())
        said = "".join(_object(head, [event], state) for event in news if (head := _own_object(event)))
        others = [event for event in news if not _own_object(event)]
        if others or (not said and self._shown not in (0, shown)):
            return said + _object('"event":"room"', others, state)
        return said

    def farewell(self, goodbye: Goodbye) -> str:
        return _object('"event":"bye"', [goodbye], self._state(self._scene()))

    def _scene(self) -> Scene:
        scene = self._controls.scene()
        assert isinstance(scene, Scene)
        return scene

    def _state(self, scene: Scene) -> str:
        self._shown = scene.room_view.room.version if scene.room_view else 0
        standing = members(fields_of(scene.caption)) if scene.caption else ""
        return f'"game":{game_json(scene.board)},"room":{room_json(scene)}{standing}'


def _own_object(event: Event) -> str | None:
    """The head of one, for news that is not gathered into a `room` event."""
    if isinstance(event, Announcement):
        return '"event":"notice"'
    return '"event":"say"' if event.importance is Importance.CHAT else None


def _object(head: str, events: Sequence[Event], state: str) -> str:
    if not events:
        return f'{{{head},"text":"",{state}}}\n'
    extras = members({name: value for event in events for name, value in fields_of(event).items()})
    return f'{{{head},"text":{encode(narrate(events))},{state}{extras}}}\n'
