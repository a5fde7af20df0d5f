"""The options of `race`, `coop`, `start` and `quick`, described once.

The commands read a typed line against these forms, `help` lists their fields, and a page can show them.
"""

from dataclasses import replace

from .language.notation import PRESETS
from .message import Form, FormField, FormFieldKind

_LIVES = range(1, 100)
_ROUNDS = range(1, 51)
_VALUE_NAMES = {"limit": "SECONDS", "after": "ID"}

# A level can also be typed as a size, such as 20x12/40.
LEVEL = FormField("Level", FormFieldKind.CHOICE, default="beginner", choices=tuple(PRESETS))
RACE_LIVES = FormField("Lives", FormFieldKind.NUMBER, "lives", "1", allowed=_LIVES, note="one by default")
COOP_LIVES = FormField(
    "Lives", FormFieldKind.NUMBER, "lives", "3", allowed=_LIVES, note="three by default, shared"
)
_MATCH = FormField(
    "Rounds",
    FormFieldKind.NUMBER,
    "rounds",
    allowed=_ROUNDS,
    note=f"a match of up to {_ROUNDS[-1]} rounds, with a podium at the end",
)
_LIMIT = FormField(
    "Seconds a round",
    FormFieldKind.NUMBER,
    "limit",
    allowed=range(5, 3601),
    note="a round ends after this long",
)
_SHOW = FormField(
    "Boards on show",
    FormFieldKind.SWITCH,
    "show",
    note="watchers, and racers who have finished, see every board",
)
_LEAGUE = FormField(
    "Continue a league", FormFieldKind.MATCH, "after", note="with rounds: add to the points of that match"
)
_WATCH = FormField(
    "Host without playing", FormFieldKind.FOLLOW_UP, "watch", note="you give up your seat, and stay host"
)
_PUBLIC = FormField("Public", FormFieldKind.SWITCH, "public", note="anyone can find the room in the list")


def _without_defaults(*fields: FormField) -> tuple[FormField, ...]:
    """Return the fields for `start`, where an option that is left out stays as the room has it."""
    return tuple(replace(field, default="", note="") if field.default else field for field in fields)


OPEN_RACE = Form("Open a race", "race", (LEVEL, RACE_LIVES, _MATCH, _LEAGUE, _LIMIT, _SHOW, _PUBLIC, _WATCH))
OPEN_COOP = Form("Open a co-op room", "coop", (LEVEL, COOP_LIVES, _PUBLIC))
JOIN_QUICK = Form("Quick race", "quick", (LEVEL,))
START_MATCH = Form("Start", "start", _without_defaults(LEVEL, RACE_LIVES, _MATCH, _LEAGUE, _LIMIT, _SHOW))
START_ROUND = Form("Start", "start", _without_defaults(LEVEL, RACE_LIVES, _LIMIT, _SHOW))  # During a match.
START_COOP = Form("Start", "start", _without_defaults(LEVEL, COOP_LIVES))


def keyword_fields(form: Form) -> list[FormField]:
    """Return the fields of a form that are typed after its command with a keyword."""
    return [field for field in form.fields if field.keyword and field.kind is not FormFieldKind.FOLLOW_UP]


def option_usage(field: FormField) -> str:
    """Return an option as `help` shows it, such as "lives N"."""
    if field.kind is FormFieldKind.SWITCH:
        return field.keyword
    return f"{field.keyword} {_VALUE_NAMES.get(field.keyword, 'N')}"


def summarise_options(form: Form) -> str:
    """Return what may be typed after a form's command, such as "a level, lives N, public"."""
    return ", ".join(["a level", *map(option_usage, keyword_fields(form))])
