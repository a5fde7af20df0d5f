"""The keys and the menu that a member of a room is offered."""

from functools import cache

from ..play.room_forms import summarise_options
from ..play.scene import Action, Phase
from ..play.shortcuts import DETAILS, NAME, TALK, TICKET, with_shortcuts
from .bot import SKILLS
from .round import Round

_CONFIRM_END = "End this round for everyone?"
_CONFIRM_LEAVE = "Give up your seat?"


@cache
def key_actions(phase: Phase, *, is_host: bool, seated: bool) -> tuple[Action, ...]:
    """Return the actions that have a key of their own in a room."""
    ends_round = is_host and phase is Phase.PLAYING
    start = Action("n", "start" if is_host else "", "start", _CONFIRM_END if ends_round else "")
    leave = Action("m", "leave", "leave", _CONFIRM_LEAVE if seated else "")
    return with_shortcuts(start, TALK, DETAILS, leave)


@cache
def menu_actions(
    round_class: type[Round], phase: Phase, *, is_host: bool, seated: bool, locked: bool, is_guest: bool
) -> tuple[Action, ...]:
    """Return the entries of a room's menu. The most needed come first, since `help` lists the first few."""
    playing = phase is Phase.PLAYING
    actions = _round_actions(round_class, playing=playing) if is_host else []
    if seated:
        actions.append(
            Action("", "Watch", "watch", _CONFIRM_LEAVE if playing else "", "and give up your seat")
        )
    else:
        actions.append(Action("", "Take a seat", "join"))
    if is_host:
        actions += _moderation_actions(locked=locked)
    if round_class.traits.separate_boards:
        actions.append(Action("", "See a racer's board", "look ", "Whose board?"))
    actions.append(Action("", "Ignore someone", "ignore ", "Ignore whom?", "or stop ignoring them"))
    if is_guest:
        actions += NAME, TICKET
    return tuple(actions)


def _round_actions(round_class: type[Round], *, playing: bool) -> list[Action]:
    actions = []
    if playing:
        actions.append(Action("", "End the round", "end", _CONFIRM_END))
    actions.append(Action("", "Start on a level", "start {level}", _CONFIRM_END if playing else ""))
    if round_class.traits.scored:
        form = round_class.start_form
        note = ", ".join(field.keyword for field in form.fields if field.keyword)
        question = f"Any of: {summarise_options(form)}, limit off, show off."
        actions.append(Action("", "Start with options", "start ", question, note, form))
    if round_class.seats_computers:
        actions += (Action("", f"Add a computer: {skill}", f"bot {skill}") for skill in SKILLS)
    return actions


def _moderation_actions(*, locked: bool) -> list[Action]:
    lock = Action("", "Lock the room", "lock", note="nobody new may enter")
    return [
        Action("", "Unlock the room", "unlock") if locked else lock,
        Action("", "Remove someone", "kick ", "Remove whom?"),
        Action("", "Mute someone", "mute ", "Mute whom?"),
        Action("", "Unmute someone", "unmute ", "Unmute whom?"),
        Action("", "Hand the room over", "host ", "Who should be the host?"),
    ]
