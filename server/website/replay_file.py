"""Exporting a recorded game as an EVF replay file, which other Minesweeper programs can play."""

from collections.abc import Iterator

from ..engine.classic import MoveKind
from ..engine.grid import cells_in
from ..play.persistence.record import GameRecord
from ..protocols.evf import EvfGame, EvfGesture, EvfMove


def encode_evf_replay(record: GameRecord) -> bytes:
    """Return a recorded game as the bytes of an EVF replay file."""
    level = record.level
    field = record.layout.field
    return EvfGame(
        width=level.width,
        height=level.height,
        mines=[level.grid.row_and_column(mine) for mine in cells_in(field.mines)],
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


def _moves(record: GameRecord) -> Iterator[EvfMove]:
    """Yield the record's moves. The game is replayed, because a log does not say which digs were chords."""
    game = record.game_at_start()
    grid = record.level.grid
    if record.pre_opened:
        yield EvfMove(0, EvfGesture.DIG, *grid.row_and_column(record.layout.first))
    for step in record.log:
        seconds, verb, cell = step
        dig = EvfGesture.CHORD if game.opened >> cell & 1 else EvfGesture.DIG
        yield EvfMove(seconds, dig if verb is MoveKind.DIG else EvfGesture.FLAG, *grid.row_and_column(cell))
        game.play([step.move])
