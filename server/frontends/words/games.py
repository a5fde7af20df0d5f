"""Moves and endings, put into words."""

from ...engine.classic import Explosion
from ...play.events.games import (
    BoardCodeShown,
    DailyBegun,
    DailyResumed,
    DailySetAside,
    GameEndStats,
    HistoryAllowanceExhausted,
    LeftGame,
    Lost,
    MineHit,
    MovesExplained,
    NothingChanged,
    PastDailyBegun,
    ResultNotSaved,
    SkipReason,
    Won,
)
from ...play.language.notation import cell_name, cell_names
from ...play.language.text import join_with_and, ordinal, pluralise
from ...play.message import CopyableText, DeviceSpecificText, Figure, Figures, Message, Offer, Paragraph, Span
from ...play.persistence.data import UnrankedReason
from .dispatch import event_wording

_SHORTEST_TIMED_SECONDS = 1  # A rate over a shorter game measures the network, and not the player.
_SKIP_REASONS = {
    SkipReason.NO_CHORDS: "no number has all its flags and cells left to open",
    SkipReason.EXPLODED: "{cell} is a mine that has already gone off",
    SkipReason.NO_FLAG: "{cell} has no flag",
    SkipReason.FLAGGED: "{cell} is already flagged",
    SkipReason.OPEN: "{cell} is already open",
    SkipReason.FLAG_COUNT: "the {clue} at {cell} touches {flags}",
}
WHY_UNRANKED = {
    UnrankedReason.HINT: "you used hint",
    UnrankedReason.ODDS: "you used odds",
    UnrankedReason.UNDO: "you used undo",
    UnrankedReason.PAUSED: "you paused it",
    UnrankedReason.JSON: "you used json",
    UnrankedReason.SEEDED: "this server's boards follow a seed",
    UnrankedReason.KNOWN_BOARD: "it was played from a code or a record",
    UnrankedReason.NUMBERED: "anyone can practise a numbered board",
    UnrankedReason.PAST_DAILY: "this board's day is over",
    UnrankedReason.RECORD_OPENED: "you opened a record of this board",
    UnrankedReason.NOT_FIRST_TRY: "it was not your first try at this board",
    UnrankedReason.CLOCK_CHANGED: "the server slept or its clock changed during it",
    UnrankedReason.CUSTOM_LEVEL: "only the preset levels rank",
    UnrankedReason.ONE_LINE: "it took only one line of moves",
    UnrankedReason.TOO_QUICK: "it took under a second",
    UnrankedReason.NO_NAME: "you have no name",
}
_NAME_TO_RANK = Offer("Take a name", "name", "now, and it ranks", argument="NAME")


def duration_text(seconds: float) -> str:
    """Return the length of a game as text, such as "41.20 s"."""
    return f"{seconds:.2f} s" if seconds >= 0.01 else "under 0.01 s"


def lives_text(count: int) -> str:
    """Return a number of lives as text, such as "1 life"."""
    return pluralise(count, "life", "lives")


@event_wording.register
def _(event: MovesExplained) -> Message:
    how = DeviceSpecificText(
        "Type a cell such as c4 to open it, or f c4 to flag it.",
        mouse="Click a cell to open it, or right-click to flag it.",
        touch="Tap a cell to open it, or hold to flag it.",
    )
    return Message(
        Paragraph(how, Offer("More moves", "help moves", "for more", sentence="More: help moves."))
    )


@event_wording.register
def _(event: NothingChanged) -> Message:
    spans: list[Span] = []
    for reason, cell, clue, flags in dict.fromkeys(event.skips):
        name = cell_name(event.grid, cell)
        spans.append(", and " if spans else "Nothing changed: ")
        spans.append(_SKIP_REASONS[reason].format(cell=name, clue=clue, flags=pluralise(flags, "flag")))
        if reason is SkipReason.FLAGGED:
            spans.append(DeviceSpecificText(f" (u {name} unflags it)"))
    return Message(Paragraph(*spans, "."))


@event_wording.register
def _(event: MineHit) -> Message:
    return _boom(event.blast, f" {lives_text(event.lives)} left." if event.lives else "")


@event_wording.register
def _(event: Lost) -> Message:
    return _boom(event.blast, " You lost.")


def _boom(blast: Explosion, outcome: str) -> Message:
    grid = blast.before.grid
    mine = cell_name(grid, blast.cell)
    text = f"Boom! {mine} was a mine."
    if wrong := cell_names(grid, blast.wrong_flags):
        flags, were = ("flags", "were") if len(wrong) > 1 else ("flag", "was")
        text += f" The {flags} on {join_with_and(wrong)} {were} wrong."
    return Message(Paragraph(text + outcome, cells=[mine, *wrong]))


@event_wording.register
def _(event: Won) -> Message | str:
    if event.unranked:
        remedy = _NAME_TO_RANK if event.unranked is UnrankedReason.NO_NAME else None
        return Message(Paragraph(f"You won! Unranked: {WHY_UNRANKED[event.unranked]}.", remedy))
    if not event.saved:
        return "You won! It will rank once it is saved."
    if not event.best:
        scores = f"scores {event.ranking}"
        see = Offer("Scores", scores, "for the list", sentence=f"see {scores}.")
        return Message(Paragraph("You won! It ranks:", see))
    place = f"{ordinal(event.best.place)} in scores {event.ranking}"
    if event.is_best:
        return f"You won! It ranks {place}, and is a personal best."
    return f"You won! It ranks. Your best is still {duration_text(event.best.seconds)}, {place}."


@event_wording.register
def _(event: GameEndStats) -> Message:
    time = Figure("Time", duration_text(event.seconds))
    return Message(Figures((time, *count_figures(event), *rate_figures(event))))


def count_figures(game: GameEndStats) -> list[Figure]:
    """Return a finished game's number of moves, and its board's 3BV."""
    moves = Figure("Moves", str(game.moves), phrase=pluralise(game.moves, "move"))
    return [moves, Figure("3BV", str(game.bbbv))]


def rate_figures(game: GameEndStats) -> list[Figure]:
    """Return a finished game's speed and efficiency, with a dash for one that would mislead."""
    # A lost game has not earned the whole board's 3BV, so its rates would flatter.
    is_timed = game.won and game.seconds >= _SHORTEST_TIMED_SECONDS
    speed = f"{game.bbbv / game.seconds:.2f}" if is_timed else "-"
    rate = f"{game.bbbv / game.moves:.0%}" if game.won and game.moves else "-"
    return [Figure("3BV/s", speed), Figure("Efficiency", rate, phrase=f"efficiency {rate}")]


@event_wording.register
def _(event: BoardCodeShown) -> Message:
    command = f"play {event.code}"
    return Message(
        Paragraph("Share this board: ", CopyableText(command, offer=Offer("Play this board", command)))
    )


@event_wording.register
def _(event: ResultNotSaved) -> str:
    return "Your result was not saved: the server cannot write to its disk. It will keep trying."


@event_wording.register
def _(event: HistoryAllowanceExhausted) -> str:
    return (
        "That game counts in stats, but is not in history and has no id: "
        "the day's allowance of unranked games is used up. It renews at midnight UTC."
    )


@event_wording.register
def _(event: LeftGame) -> str:
    return "You left the game."


@event_wording.register
def _(event: DailyBegun) -> Message:
    if not event.first_try:
        return Message("Today's board again, for practice: only your first try ranks.")
    take_name = Offer(
        "Take a name",
        "name",
        "for this one to rank",
        argument="NAME",
        sentence="For this one to rank, type name NAME, now or when you win.",
    )
    return Message(
        "Today's board, the same for everyone. Only your first try ranks.", None if event.named else take_name
    )


@event_wording.register
def _(event: PastDailyBegun) -> str:
    if event.resumed:
        return f"Back to your try at the board of {event.day}, which cannot rank any more."
    return f"The board of {event.day}, for practice: it does not rank."


@event_wording.register
def _(event: DailyResumed) -> str:
    return "Back to today's board."


@event_wording.register
def _(event: DailySetAside) -> Message:
    resume = Offer("Daily board", "daily", "to return to it")
    return Message(Paragraph("The daily is set aside, which does not stop its clock.", resume))
