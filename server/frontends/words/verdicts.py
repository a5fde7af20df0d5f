"""Verdicts, reviews and replays, put into words."""

from collections import Counter
from heapq import nlargest

from ...engine.classic import MoveKind, TimedMove
from ...engine.grid import Grid
from ...play.events.learning import (
    GameReviewed,
    LossExplained,
    LossSummary,
    MovesUndone,
    NoMoreMistakes,
    Paused,
    RecordSummary,
    ReplayBegun,
    ReplayStep,
    Resumed,
    RetryStarted,
    WinReplaySaved,
)
from ...play.language.notation import cell_name, level_name
from ...play.language.text import format_chance, join_with_and, pluralise
from ...play.message import (
    CopyableText,
    Heading,
    Message,
    Offer,
    Paragraph,
)
from ...solver.review import GameReview
from ...solver.verdict import MoveCritique, MoveVerdict
from .dispatch import event_wording
from .games import duration_text
from .proofs import proof_steps

_PAUSES_SHOWN = 3
_SHORTEST_PAUSE = 1.0
_NOUNS = {
    MoveVerdict.SAFE: ("safe", "safe"),
    MoveVerdict.FORCED: ("forced guess", "forced guesses"),
    MoveVerdict.NEEDLESS: ("needless guess", "needless guesses"),
    MoveVerdict.BLUNDER: ("blunder", "blunders"),
}


def _criticism(critique: MoveCritique, preface: str = "") -> Message:
    """Say what kind of move it was, whether a cell was safe, and the proof that was missed."""
    attempt, judgement, mine, safe, none_safe = critique
    grid = attempt.position.grid
    if safe:
        instead = f"{cell_name(grid, safe.cell)} was provably safe"
    else:
        instead = "no cell was provably safe" if none_safe else "no safe cell could be found in time"
    risk = f"{format_chance(judgement.chance or 0)} risk"
    cells = [cell_name(grid, proof.cell) for proof in (mine, safe) if proof]
    if judgement.coin_flip:
        aside = f"{instead}, but would not have settled it" if safe else instead
        return Message(Paragraph(f"{preface}A 50/50 that nobody could have avoided: {aside}.", cells=cells))
    if judgement.verdict is MoveVerdict.BLUNDER:
        certain = (
            f"{cell_name(grid, mine.cell)} was provably a mine" if mine else "that chord had to hit a mine"
        )
        text = f"A blunder: {certain}, and {instead}."
    elif judgement.verdict is MoveVerdict.NEEDLESS:
        text = f"A needless guess ({risk}): {instead}."
    elif judgement.verdict is MoveVerdict.FORCED:
        text = f"A forced guess ({risk}): {instead}."
    else:
        text = f"That move was too hard to judge: {instead}."
    return Message(Paragraph(preface + text, cells=cells), proof_steps(critique.proof))


def _move_name(grid: Grid, step: TimedMove) -> str:
    verb = {MoveKind.FLAG: "flag ", MoveKind.UNFLAG: "unflag "}.get(step.verb, "")
    return verb + cell_name(grid, step.cell)


@event_wording.register
def _(event: LossExplained) -> Message:
    judgement = event.critique.judgement
    excuse = "Not your fault. " if judgement.has_exact_chance and not judgement.is_avoidable_mistake else ""
    return _criticism(event.critique, excuse)


@event_wording.register
def _(event: LossSummary) -> Message:
    review_note = "" if event.is_recorded else "(of the first loss)"
    offers = [
        Offer(command.capitalize(), command, review_note if command == "review" else "")
        for command in event.onward
    ]
    return Message(Paragraph(f"You solved {event.solved} of its {event.bbbv} 3BV.", *offers))


@event_wording.register
def _(event: WinReplaySaved) -> Message:
    return Message(
        Paragraph(
            "Its id is ",
            CopyableText(event.id),
            ".",
            Offer("Review", "review", "for a coach's view"),
            Offer("Replay", "replay", "to watch it"),
        )
    )


@event_wording.register
def _(event: Paused) -> Message:
    return Message(
        Paragraph("Paused: the clock has stopped, and the game is unranked.", Offer("Resume", "resume"))
    )


@event_wording.register
def _(event: Resumed) -> str:
    return "Resumed."


@event_wording.register
def _(event: MovesUndone) -> str:
    counts = " It still counts as the loss that it was." if event.was_lost else ""
    return f"Took back {pluralise(event.moves, 'move')}. The game is now unranked.{counts}"


@event_wording.register
def _(event: RetryStarted) -> str:
    where = f"Playing on from move {event.step}" if event.step else "The same board, from the start"
    return f"{where}. A board that is known does not rank."


def _heading(game: RecordSummary) -> str:
    return f"{game.name}, {level_name(game.level)}, {game.state} in {duration_text(game.seconds)}"


@event_wording.register
def _(event: GameReviewed) -> Message:
    return Message(
        Heading(f"Review of {event.game.id or 'your last game'}: {_heading(event.game)}", "."),
        _verdict_counts(event.review),
        review_details(event),
    )


def review_details(event: GameReviewed) -> Message:
    """Return what a review says after its count of verdicts, which the page shows as figures instead."""
    review = event.review
    pauses = _longest_pauses(event.game.level.grid, event.steps)
    replay = f"replay {event.game.id}" if event.game.id else "replay"
    has_mistakes = any(each.is_mistake for each in review.judgements.values())
    sentence = f"To see it move by move: {replay}{', then next mistake' if has_mistakes else ''}."
    return Message(
        *_guess_remarks(review),
        f"Longest pauses: {', '.join(pauses)}." if pauses else None,
        _worst_moment(event),
        Offer("Replay", replay, "to see it move by move", sentence=sentence),
    )


def _verdict_counts(review: GameReview) -> str:
    """Return the sentence that counts a game's digs by verdict."""
    counts = Counter(judgement.verdict for judgement in review.judgements.values())
    tally = [pluralise(counts[verdict], *nouns) for verdict, nouns in _NOUNS.items()]
    if counts[None]:
        tally.append(f"{counts[None]} too hard to judge")
    return f"Digs and chords: {join_with_and(tally)}."


def _guess_remarks(review: GameReview) -> list[str]:
    """Return the sentences that excuse a game's 50/50s, and give the odds of its guesses."""
    sentences = []
    if flips := sum(1 for each in review.judgements.values() if each.coin_flip and each.is_mistake):
        sentences.append(f"No blame for {flips} of the needless: a 50/50 that had to be taken some time.")
    guessed = (MoveVerdict.FORCED, MoveVerdict.NEEDLESS)
    if guesses := sum(each.verdict in guessed for each in review.judgements.values()):
        these = "that guess" if guesses == 1 else "all those guesses"
        sentences.append(f"The odds of surviving {these} were {format_chance(review.survival_chance)}.")
    return sentences


def _worst_moment(event: GameReviewed) -> Message | None:
    review = event.review
    if review.worst and review.critique:
        grid = event.game.level.grid
        step = event.steps[review.worst - 1]
        what = (
            "Worst moment"
            if review.critique.judgement.is_avoidable_mistake
            else "No mistakes. The riskiest moment"
        )
        chord = "a chord on " if review.worst in review.chords else ""
        text = f"{what}: move {review.worst}, {chord}{_move_name(grid, step)}."
        return Message(Paragraph(text, cells=[cell_name(grid, step.cell)]), _criticism(review.critique))
    if review.judgements and all(each.verdict is not None for each in review.judgements.values()):
        return Message("Flawless: every move was proved safe.")
    return None


def _longest_pauses(grid: Grid, steps: tuple[TimedMove, ...]) -> list[str]:
    waits = [(step.seconds - (steps[at - 1].seconds if at else 0), at) for at, step in enumerate(steps)]
    return [
        f"{wait:.1f} s before move {at + 1} ({_move_name(grid, steps[at])})"
        for wait, at in nlargest(_PAUSES_SHOWN, waits)
        if wait >= _SHORTEST_PAUSE
    ]


@event_wording.register
def _(event: ReplayBegun) -> Message:
    return Message(
        Paragraph(
            Offer("Next", "next"),
            Offer("Back", "back"),
            Offer("Next mistake", "next mistake", "to step"),
            Offer("Retry", "retry", "to play on from there"),
        )
    )


@event_wording.register
def _(event: ReplayStep) -> Message:
    grid = event.game.level.grid
    progress = f"Move {event.step} of {event.steps}"
    if not event.coming:
        last = f": {_move_name(grid, event.last)}" if event.last else ""
        return Message(f"{progress}{last}. ({_heading(event.game)})")
    attempt = event.coming.attempt
    name = cell_name(grid, attempt.cell)
    move = f"a chord on {name}" if attempt.is_chord else name
    return Message(Paragraph(f"{progress}. Next comes {move}.", cells=[name]), _criticism(event.coming))


@event_wording.register
def _(event: NoMoreMistakes) -> str:
    return "There is no mistake from here on."
