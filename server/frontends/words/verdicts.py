"""Verdicts, reviews and replays, put into words."""

from collections import Counter
from heapq import nlargest

from ...engine.classic import Step, Verb
from ...engine.grid import Grid
from ...play.events.learning import (
    AfterLoss,
    LossExplained,
    NoMoreMistakes,
    Paused,
    Recorded,
    RecordSummary,
    ReplayBegun,
    ReplayStep,
    Resumed,
    Retrying,
    Reviewed,
    Undone,
)
from ...play.language.notation import cell_name, level_name
from ...play.language.text import counted, listed, percent
from ...solver.verdict import Critique, Verdict
from .dispatch import wording
from .games import duration
from .proofs import with_proof

_PAUSES_SHOWN = 3
_SHORTEST_PAUSE = 1.0
_NOUNS = {
    Verdict.SAFE: ("safe", "safe"),
    Verdict.FORCED: ("forced guess", "forced guesses"),
    Verdict.NEEDLESS: ("needless guess", "needless guesses"),
    Verdict.BLUNDER: ("blunder", "blunders"),
}


def criticism(critique: Critique) -> str:
    """What kind of move it was, whether a cell was safe, and the proof that was missed."""
    attempt, judgement, mine, safe, none_safe = critique
    grid = attempt.position.grid
    if safe:
        instead = f"{cell_name(grid, safe.cell)} was provably safe"
    else:
        instead = "no cell was provably safe" if none_safe else "no safe cell could be found in time"
    risk = f"{percent(judgement.chance or 0)} risk"
    if judgement.coin_flip:
        aside = f"{instead}, but would not have settled it" if safe else instead
        return f"A 50/50 that nobody could have avoided: {aside}."
    if judgement.verdict is Verdict.BLUNDER:
        certain = (
            f"{cell_name(grid, mine.cell)} was provably a mine" if mine else "that chord had to hit a mine"
        )
        text = f"A blunder: {certain}, and {instead}."
    elif judgement.verdict is Verdict.NEEDLESS:
        text = f"A needless guess ({risk}): {instead}."
    elif judgement.verdict is Verdict.FORCED:
        text = f"A forced guess ({risk}): {instead}."
    else:
        text = f"That move was too hard to judge: {instead}."
    return with_proof(text, critique.proof)


def move_name(grid: Grid, step: Step) -> str:
    verb = {Verb.FLAG: "flag ", Verb.UNFLAG: "unflag "}.get(step.verb, "")
    return verb + cell_name(grid, step.cell)


@wording.register
def _(event: LossExplained) -> str:
    judgement = event.critique.judgement
    excuse = "Not your fault. " if judgement.exact and not judgement.is_to_blame else ""
    return excuse + criticism(event.critique)


@wording.register
def _(event: AfterLoss) -> str:
    text = f"You solved {event.solved} of its {event.bbbv} 3BV."
    if not event.onward:
        return text
    *others, last = event.onward
    aside = " (of the first loss)" if last == "review" and not event.is_recorded else ""
    return f"{text} Type {', '.join(others)}{' or ' if others else ''}{last}{aside}."


@wording.register
def _(event: Recorded) -> str:
    return f"Its id is {event.id}. Type review for a coach's view, or replay to watch it."


@wording.register
def _(event: Paused) -> str:
    return "Paused: the clock has stopped, and the game is unranked. Type resume."


@wording.register
def _(event: Resumed) -> str:
    return "Resumed."


@wording.register
def _(event: Undone) -> str:
    counts = " It still counts as the loss that it was." if event.was_lost else ""
    return f"Took back {counted(event.moves, 'move')}. The game is now unranked.{counts}"


@wording.register
def _(event: Retrying) -> str:
    where = f"Playing on from move {event.step}" if event.step else "The same board, from the start"
    return f"{where}. A board that is known does not rank."


def _heading(game: RecordSummary) -> str:
    return f"{game.name}, {level_name(game.level)}, {game.state} in {duration(game.seconds)}"


@wording.register
def _(event: Reviewed) -> str:
    review, grid = event.review, event.game.level.grid
    counts = Counter(judgement.verdict for judgement in review.judgements.values())
    tally = [counted(counts[verdict], *nouns) for verdict, nouns in _NOUNS.items()]
    tally += [f"{counts[None]} too hard to judge"] if counts[None] else []
    lines = [f"Review of {event.game.id}: {_heading(event.game)}.", f"Digs and chords: {listed(tally)}."]
    if flips := sum(each.coin_flip and each.is_mistake for each in review.judgements.values()):
        lines.append(f"No blame for {flips} of the needless: a 50/50 that had to be taken some time.")
    if guesses := counts[Verdict.FORCED] + counts[Verdict.NEEDLESS]:
        these = "that guess" if guesses == 1 else "all those guesses"
        lines.append(f"The odds of surviving {these} were {percent(review.survival)}.")
    if pauses := _longest_pauses(grid, event.steps):
        lines.append(f"Longest pauses: {', '.join(pauses)}.")
    if review.worst and review.critique:
        what = "Worst moment" if review.critique.judgement.is_to_blame else "No mistakes. The riskiest moment"
        move = f"move {review.worst}, {'a chord on ' * (review.worst in review.chords)}"
        lines += [
            f"{what}: {move}{move_name(grid, event.steps[review.worst - 1])}.",
            criticism(review.critique),
        ]
    elif review.judgements and not counts[None]:
        lines.append("Flawless: every move was proved safe.")
    onward = ", then next mistake" if any(each.is_mistake for each in review.judgements.values()) else ""
    return "\n".join([*lines, f"To see it move by move: replay {event.game.id}{onward}."])


def _longest_pauses(grid: Grid, steps: tuple[Step, ...]) -> list[str]:
    waits = [(step.seconds - (steps[at - 1].seconds if at else 0), at) for at, step in enumerate(steps)]
    return [
        f"{wait:.1f} s before move {at + 1} ({move_name(grid, steps[at])})"
        for wait, at in nlargest(_PAUSES_SHOWN, waits)
        if wait >= _SHORTEST_PAUSE
    ]


@wording.register
def _(event: ReplayBegun) -> str:
    return "Type next, back or next mistake to step, or retry to play on from there."


@wording.register
def _(event: ReplayStep) -> str:
    grid = event.game.level.grid
    last = f": {move_name(grid, event.last)}" if event.last else ""
    text = f"Move {event.step} of {event.steps}{last}. ({_heading(event.game)})"
    if not event.coming:
        return text
    attempt = event.coming.attempt
    move = f"{'a chord on ' * attempt.is_chord}{cell_name(grid, attempt.cell)}"
    return f"Move {event.step} of {event.steps}. Next comes {move}.\n{criticism(event.coming)}"


@wording.register
def _(event: NoMoreMistakes) -> str:
    return "There is no mistake from here on."
