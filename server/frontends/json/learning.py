"""The fields of a review, a replay, a lesson and a puzzle. Programs depend on every name."""

from ...engine.classic import TimedMove
from ...play.events.learning import LessonShown, PuzzleShown, ReplayStep, Reviewed
from ...play.language.notation import cell_name
from .fields import Json, fields_of


@fields_of.register
def _(event: Reviewed) -> Json:
    def move(number: int, step: TimedMove) -> Json:
        judgement = event.review.judgements.get(number)
        return {
            "move": "chord" if number in event.review.chords else step.verb.name.lower(),
            "cell": cell_name(event.game.level.grid, step.cell),
            "seconds": step.seconds,
            "verdict": judgement.verdict if judgement else None,
            "chance": judgement.chance if judgement else None,
            "exact": judgement.exact if judgement else None,
        }

    return {"review": {"id": event.game.id, "moves": [move(*each) for each in enumerate(event.steps, 1)]}}


@fields_of.register
def _(event: ReplayStep) -> Json:
    return {
        "replay": {"id": event.game.id, "name": event.game.name, "step": event.step, "steps": event.steps}
    }


@fields_of.register
def _(event: LessonShown) -> Json:
    return {"lesson": {"number": event.number, "of": event.of, "done": event.done}}


@fields_of.register
def _(event: PuzzleShown) -> Json:
    return {"puzzle": {"kind": event.kind, "state": event.state, "streak": event.streak}}
