"""A record as a file to download."""

from collections.abc import Iterator

from ..engine.classic import Verb
from ..engine.grid import cells_in
from ..play.persistence.record import Record
from ..protocols.evf import EvfGame, EvfMove, Gesture


def encode_evf_replay(record: Record) -> bytes:
    level, field = record.level, record.layout.field
    return EvfGame(
        width=level.width,
        height=level.height,
        mines=[level.grid.locate(mine) for mine in cells_in(field.mines)],
        moves=list(_moves(record)),
        won=record.won,
        no_guess=record.no_guess,
        bbbv=field.bbbv(),
        seconds=record.seconds,
        ended=record.ended,
        program="minesweeper-server",
        player=record.name,
        id=record.id,
    ).encode()


def _moves(record: Record) -> Iterator[EvfMove]:
    """The game is played again, because a log does not say which of its digs were chords."""
    game, grid = record.start(), record.level.grid
    if record.pre_opened:
        yield EvfMove(0, Gesture.DIG, *grid.locate(record.layout.first))
    for step in record.log:
        seconds, verb, cell = step
        dig = Gesture.CHORD if game.opened >> cell & 1 else Gesture.DIG
        yield EvfMove(seconds, dig if verb is Verb.DIG else Gesture.FLAG, *grid.locate(cell))
        game.play([step.move])
