"""The keys and the menu that a member of a room is offered."""

from enum import Enum, auto
from functools import cache

from ..play.room_forms import START_MATCH, START_ROUND, summarise_options
from ..play.scene import Action, RoomView, RoundPhase
from ..play.shortcuts import DETAILS, NAME, RENAME, REVIEW, TALK, TICKET, with_standard_keys
from .bot import SKILLS
from .round import Round

_CONFIRM_END = "End this round for everyone?"
_CONFIRM_END_AND_START = "End this round for everyone, and start the next?"
_CONFIRM_END_OF_MATCH = "End the last round for everyone, and show the podium?"
_CONFIRM_NEW_MATCH = "Start a new match, with no points? This one stays in results."
_CONFIRM_GIVE_UP_SEAT = "Give up your seat?"


class MatchStage(Enum):
    """How far a room's match has gone, which decides what starting a round would do."""

    NOT_BEGUN = auto()  # A room without `rounds` is always here.
    UNDER_WAY = auto()
    LAST_ROUND = auto()
    OVER = auto()

    @classmethod
    def of(cls, room: RoomView) -> "MatchStage":
        """Return the stage that a room's match has reached."""
        if not (room.rounds and room.round):
            return cls.NOT_BEGUN
        if room.round < room.rounds:
            return cls.UNDER_WAY
        return cls.OVER if room.phase is RoundPhase.OVER else cls.LAST_ROUND


@cache
def room_key_actions(
    phase: RoundPhase,
    stage: MatchStage,
    *,
    is_host: bool,
    seated: bool,
    next_round: str | None,
    can_review: bool,
) -> tuple[Action, ...]:
    """Return the actions that have a key of their own in a room. `next_round` starts one that is waiting."""
    start = _host_key(phase, stage) if is_host else Action("n", "", "start")
    leave = Action("m", "leave", "leave", _leave_question(is_host=is_host, seated=seated))
    if next_round and seated:
        start = Action("n", "next round", next_round)
    review = REVIEW if can_review else REVIEW._replace(label="", note="")
    if phase is RoundPhase.PLAYING and not can_review:
        return with_standard_keys(start, TALK, DETAILS, leave)
    # The key still works in the next countdown, for someone who was a moment too late.
    return with_standard_keys(start, review, TALK, DETAILS, leave)


def _host_key(phase: RoundPhase, stage: MatchStage) -> Action:
    """Return the action that moves the room on, with a question that says all that it will do."""
    if stage is MatchStage.OVER:
        return Action("n", "new match", "start", _CONFIRM_NEW_MATCH, loses_nothing=True)
    if phase is not RoundPhase.PLAYING:
        return Action("n", "start", "start")
    if stage is MatchStage.LAST_ROUND:
        return Action("n", "end round", "end", _CONFIRM_END_OF_MATCH)
    return Action("n", "start", "start", _CONFIRM_END_AND_START)


def _leave_question(*, is_host: bool, seated: bool) -> str:
    if is_host:
        giving_up = "your seat and the room" if seated else "the room"
        return f"Give up {giving_up}? It passes to another player, or else closes."
    return _CONFIRM_GIVE_UP_SEAT if seated else ""


@cache
def room_menu_actions(
    round_class: type[Round],
    phase: RoundPhase,
    stage: MatchStage,
    *,
    is_host: bool,
    seated: bool,
    locked: bool,
    chat_on: bool,
    is_guest: bool,
) -> tuple[Action, ...]:
    """Return the entries of a room's menu. The most needed come first, since `help` lists the first few."""
    actions = _round_actions(round_class, phase, stage) if is_host else []
    if stage is not MatchStage.NOT_BEGUN:
        actions.append(Action("", "Results", "results", note="the match's table, round by round"))
    if seated:
        label = "Host without playing" if is_host else "Watch"
        question = _CONFIRM_GIVE_UP_SEAT if phase is RoundPhase.PLAYING else ""
        actions.append(Action("", label, "watch", question, "and give up your seat"))
    else:
        actions.append(Action("", "Take a seat", "join"))
    if is_host:
        actions += _moderation_actions(locked=locked, chat_on=chat_on)
    if round_class.traits.separate_boards:
        actions.append(Action("", "See a racer's board", "look ", "Whose board?"))
    actions.append(Action("", "Ignore someone", "ignore ", "Ignore whom?", "or stop ignoring them"))
    if is_guest:
        actions += NAME, TICKET
    else:
        actions.append(RENAME)
    return tuple(actions)


def _round_actions(round_class: type[Round], phase: RoundPhase, stage: MatchStage) -> list[Action]:
    actions = []
    if phase is RoundPhase.PLAYING:
        question = _CONFIRM_END_OF_MATCH if stage is MatchStage.LAST_ROUND else _CONFIRM_END
        actions.append(Action("", "End the round", "end", question))
    if stage is not MatchStage.LAST_ROUND:  # Starting then would skip the podium.
        actions.append(Action("", "Start on a level", "start {level}", _host_key(phase, stage).question))
        if round_class.traits.scored:
            actions.append(_start_with_options(phase, stage))
    if round_class.seats_computers:
        actions += (Action("", f"Add a computer: {skill}", f"bot {skill}") for skill in SKILLS)
    return actions


def _start_with_options(phase: RoundPhase, stage: MatchStage) -> Action:
    form = START_ROUND if stage is MatchStage.UNDER_WAY else START_MATCH
    question = f"Any of: {summarise_options(form)}, limit off, show off."
    if phase is RoundPhase.PLAYING:
        question = f"This ends the round. {question}"
    elif stage is MatchStage.OVER:
        question = f"This starts a new match. {question}"
    note = ", ".join(field.keyword for field in form.fields if field.keyword)
    return Action("", "Start with options", "start ", question, note, form)


def _moderation_actions(*, locked: bool, chat_on: bool) -> list[Action]:
    lock = Action("", "Lock the room", "lock", note="nobody new may enter")
    chat_off = Action("", "Turn chat off", "chat off", note="only the host may talk")
    return [
        Action("", "Unlock the room", "unlock") if locked else lock,
        Action("", "Remove someone", "kick ", "Remove whom?"),
        Action("", "Mute someone", "mute ", "Mute whom?"),
        Action("", "Unmute someone", "unmute ", "Unmute whom?"),
        chat_off if chat_on else Action("", "Turn chat on", "chat on"),
        Action("", "Hand the room over", "host ", "Who should be the host?"),
    ]
