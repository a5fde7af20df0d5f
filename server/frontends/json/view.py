"""Replies and news as JSON objects."""

from collections.abc import Sequence

from ...play.events.base import Event, Goodbye, NewsPriority, VerbatimText
from ...play.events.players import Announcement
from ...play.replies import BLANK, Reply
from ...play.scene import Scene
from ...protocols.compact_json import encode
from ..view import SessionControls, View
from ..words import event_as_text, events_as_text
from .fields import event_json_fields
from .state import encode_game, encode_room, encode_trailing_fields


class JsonView(View):
    """Shows a session to a program, as one JSON object for each reply or piece of news."""

    __slots__ = ("_controls", "_room_version")
    min_seconds_between_pushes = 0.25

    def __init__(self, controls: SessionControls) -> None:
        self._controls = controls
        self._room_version = 0  # The room's version in the last object sent, or 0 outside a room.

    def render_reply(self, reply: Reply, more_input: bool) -> str:
        if reply is BLANK:
            return ""
        scene = self._scene()
        events = reply.events
        if scene.caption and scene.board and reply.look:
            # Only the caption's words are added here, since `_state` puts its fields in every object.
            events += (VerbatimText(event_as_text(scene.caption)),)
        return _object('"ok":true' if reply.ok else '"ok":false', events, self._state(scene))

    def render_push(self) -> str:
        news = self._controls.take_news()
        last_version = self._room_version
        state = self._state(self._scene())
        said = "".join(_object(head, [event], state) for event in news if (head := _own_head(event)))
        others = [event for event in news if not _own_head(event)]
        if others or (not said and self._room_version not in (0, last_version)):
            return said + _object('"event":"room"', others, state)
        return said

    def render_farewell(self, goodbye: Goodbye) -> str:
        state = (
            '"game":null,"room":null' if self._controls.is_waiting_for_save else self._state(self._scene())
        )
        return _object('"event":"bye"', [goodbye], state)

    def _scene(self) -> Scene:
        scene = self._controls.scene()
        assert isinstance(scene, Scene)
        return scene

    def _state(self, scene: Scene) -> str:
        """Return the fields that every object carries, and note which version of the room they show."""
        self._room_version = scene.room_view.room.version if scene.room_view else 0
        caption_fields = encode_trailing_fields(event_json_fields(scene.caption)) if scene.caption else ""
        return f'"game":{encode_game(scene.board)},"room":{encode_room(scene)}{caption_fields}'


def _own_head(event: Event) -> str | None:
    """Return the first field for news that gets an object of its own, or None if it joins a `room` event."""
    if isinstance(event, Announcement):
        return '"event":"notice"'
    return '"event":"say"' if event.priority is NewsPriority.CHAT else None


def _object(head: str, events: Sequence[Event], state: str) -> str:
    if not events:
        return f'{{{head},"text":"",{state}}}\n'
    extras = encode_trailing_fields(
        {name: value for event in events for name, value in event_json_fields(event).items()}
    )
    return f'{{{head},"text":{encode(events_as_text(events))},{state}{extras}}}\n'
