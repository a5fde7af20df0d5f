"""Moves and endings, put into words."""

from ...engine.classic import Blast
from ...play.events.games import (
    BoardCode,
    DailyBegun,
    DailyResumed,
    DailySetAside,
    GameFigures,
    HowToMove,
    LeftGame,
    Lost,
    MineHit,
    NothingChanged,
    NotSaved,
    SkipReason,
    Won,
)
from ...play.language.notation import cell_name, cell_names
from ...play.language.text import counted, listed, ordinal
from .dispatch import wording

_SHORTEST_TIMED_SECONDS = 1  # a rate over less measures the network, and not the player
_OBSTACLES = {
    SkipReason.NO_CHORDS: "no number has all its flags and cells left to open",
    SkipReason.EXPLODED: "{cell} is a mine that has already gone off",
    SkipReason.NO_FLAG: "{cell} has no flag",
    SkipReason.FLAGGED: "{cell} is already flagged (u {cell} unflags it)",
    SkipReason.OPEN: "{cell} is already open",
    SkipReason.FLAG_COUNT: "the {clue} at {cell} touches {flags}",
}


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.01 else "under 0.01 s"


def lives(count: int) -> str:
    return counted(count, "life", "lives")


@wording.register
def _(event: HowToMove) -> str:
    return "Type a cell such as c4 to open it, or f c4 to flag it. More: help moves."


@wording.register
def _(event: NothingChanged) -> str:
    reasons = dict.fromkeys(
        _OBSTACLES[obstacle].format(cell=cell_name(event.grid, cell), clue=clue, flags=counted(flags, "flag"))
        for obstacle, cell, clue, flags in event.skips
    )
    return f"Nothing changed: {', and '.join(reasons)}."


@wording.register
def _(event: MineHit) -> str:
    return _boom(event.blast) + (f" {lives(event.lives)} left." if event.lives else "")


@wording.register
def _(event: Lost) -> str:
    return f"{_boom(event.blast)} You lost."


def _boom(blast: Blast) -> str:
    grid = blast.before.grid
    text = f"Boom! {cell_name(grid, blast.cell)} was a mine."
    if wrong := cell_names(grid, blast.wrong_flags):
        flags, were = ("flags", "were") if wrong[1:] else ("flag", "was")
        text += f" The {flags} on {listed(wrong)} {were} wrong."
    return text


@wording.register
def _(event: Won) -> str:
    if event.unranked:
        return f"You won! Unranked: {event.unranked}."
    if not event.best:
        return f"You won! It ranks: see scores {event.ranking}."
    place = f"{ordinal(event.best.place)} in scores {event.ranking}"
    if event.is_best:
        return f"You won! It ranks {place}, and is a personal best."
    return f"You won! It ranks. Your best is still {duration(event.best.seconds)}, {place}."


@wording.register
def _(event: GameFigures) -> str:
    seconds, moves, bbbv = event.seconds, event.moves, event.bbbv
    # A lost game has not earned the whole board's 3BV, so its rates would flatter.
    speed = f"{bbbv / seconds:.2f}" if event.won and seconds >= _SHORTEST_TIMED_SECONDS else "-"
    rate = f"{bbbv / moves:.0%}" if event.won and moves else "-"
    return f"Time {duration(seconds)}, {counted(moves, 'move')}, 3BV {bbbv}, 3BV/s {speed}, efficiency {rate}"


@wording.register
def _(event: BoardCode) -> str:
    return f"Share this board: play {event.code}"


@wording.register
def _(event: NotSaved) -> str:
    return "Your result was not saved: the server cannot write to its disk. It will keep trying."


@wording.register
def _(event: LeftGame) -> str:
    return "You left the game."


@wording.register
def _(event: DailyBegun) -> str:
    if not event.first_try:
        return "Today's board again, for practice: only your first try ranks."
    text = "Today's board, the same for everyone. Only your first try ranks."
    return text if event.named else f"{text}\nFor this one to rank, type name NAME, now or when you win."


@wording.register
def _(event: DailyResumed) -> str:
    return "Back to today's board."


@wording.register
def _(event: DailySetAside) -> str:
    return "The daily is set aside, which does not stop its clock. Type daily to return to it."
