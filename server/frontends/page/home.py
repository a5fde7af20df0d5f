"""Describes what the page's home screen needs from the server: levels, lessons, forms and public rooms."""

from ...engine.level import HEIGHTS, WIDTHS
from ...play.events.rooms import RoomsListed
from ...play.language.notation import PRESETS, level_name
from ...play.message import Form, FormField, FormFieldKind
from ...play.room_forms import LEVEL, OPEN_COOP, OPEN_RACE
from ..words.lessons import lesson_titles
from .messages import JsonObject, form_json

_GUESSES = FormField(
    "Allow guesses", FormFieldKind.SWITCH, "random", note="mines fall anywhere, as in the original game"
)
_CUSTOM_BOARD = Form(
    "Play",
    "play",
    (
        FormField("Width", FormFieldKind.NUMBER, default="20", allowed=WIDTHS),
        FormField("Height", FormFieldKind.NUMBER, default="12", allowed=HEIGHTS),
        FormField("Mines", FormFieldKind.NUMBER, default="40"),
        _GUESSES,
    ),
)
_NUMBER = FormField(
    "Board number", FormFieldKind.NUMBER, "number", note="friends who pick it get the same board"
)
_PRESET_BOARD = Form("Play", "play", (LEVEL, _GUESSES, _NUMBER))
_FORMS = {"race": OPEN_RACE, "coop": OPEN_COOP, "custom": _CUSTOM_BOARD, "preset": _PRESET_BOARD}

HOME_JSON: JsonObject = {
    "levels": [(name, level.width, level.height, level.mines) for name, level in PRESETS.items()],
    "lessons": lesson_titles(),
    "forms": {name: form_json(form) for name, form in _FORMS.items()},
}


def rooms_json(listed: RoomsListed) -> JsonObject:
    """Return who is about: how many are online, and the public rooms."""
    rooms = [
        {
            "code": room.code,
            "kind": room.shown_kind,
            "level": level_name(room.level),
            "state": room.state,
            "players": room.players,
        }
        for room in listed.rooms
    ]
    return {"online": listed.online, "rooms": rooms}
