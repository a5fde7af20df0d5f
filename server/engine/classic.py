"""The rules of classic Minesweeper: digging, flood fill, flags, chords and lives."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from .grid import Cell, Cells, cells_in
from .level import Level
from .minefield import Minefield
from .position import Position, visible_position


class MoveKind(Enum):
    """The kind of a move: dig, flag, unflag or sweep."""

    DIG = auto()  # Digging an open cell is a chord, which opens its unflagged neighbours.
    FLAG = auto()
    UNFLAG = auto()
    SWEEP = auto()  # This chords wherever it can, and ignores the move's cell.


class Move(NamedTuple):
    """One action by a player on one cell."""

    verb: MoveKind
    cell: Cell = 0


class TimedMove(NamedTuple):
    """A move that changed the board, with the time on the game's clock when it was made."""

    seconds: float
    verb: MoveKind
    cell: Cell

    @property
    def move(self) -> Move:
        """The move without its time."""
        return Move(self.verb, self.cell)


class GameStatus(StrEnum):
    """Whether a game is still being played, won or lost."""

    PLAYING = auto()
    WON = auto()
    LOST = auto()


@dataclass(frozen=True, slots=True)
class MineLayout:
    """A game's minefield, with the safe cell that is opened first."""

    field: Minefield
    first: Cell

    @property
    def opening_cells(self) -> Cells:
        """The cells that digging the first cell opens."""
        return self.field.flood(1 << self.first)


@dataclass(frozen=True, slots=True)
class Explosion:
    """A mine that a move hit, with what is needed to explain the mistake."""

    cell: Cell
    before: Position  # This is what the player saw when they made the move.
    wrong_flags: Cells  # These flags made a chord open the mine.


class MoveResult(NamedTuple):
    """The changes that a sequence of moves made to the board."""

    played: list[Move]  # These moves changed the board. A sweep appears as the chords that it made.
    opened: Cells
    flagged: Cells
    unflagged: Cells
    blast: Explosion | None


# Every move reads these, and looking up a member on its enum is slow.
_DIG, _FLAG, _SWEEP = MoveKind.DIG, MoveKind.FLAG, MoveKind.SWEEP
_PLAYING, _WON, _LOST = GameStatus.PLAYING, GameStatus.WON, GameStatus.LOST


@dataclass(slots=True)
class ClassicGame:
    """One game of Minesweeper: the state of every cell, and the rules that change it."""

    level: Level
    layout: MineLayout | None = None  # The mines are laid at the first dig, so that it is safe.
    lives: int = 1
    opened: Cells = 0
    flags: Cells = 0
    exploded: Cells = 0
    moves: int = 0

    @classmethod
    def with_first_cell_open(cls, level: Level, layout: MineLayout, lives: int = 1) -> "ClassicGame":
        """Return a new game in which the layout's first cell has already been dug."""
        return cls(level, layout, lives, opened=layout.opening_cells)

    @property
    def field(self) -> Minefield:
        """The game's minefield, which exists only once the mines are laid."""
        assert self.layout, "the mines are laid before the first dig"
        return self.layout.field

    @property
    def state(self) -> GameStatus:
        """Whether the game is still being played, won or lost."""
        if not self.lives:
            return _LOST
        return _WON if self.opened.bit_count() == self.level.safe_cells else _PLAYING

    def copy(self) -> "ClassicGame":
        """Return an independent copy of the game."""
        return ClassicGame(
            self.level, self.layout, self.lives, self.opened, self.flags, self.exploded, self.moves
        )

    def visible_position(self) -> Position:
        """Return what the player can see of the board, without their flags."""
        if not self.layout:
            return Position(self.level.grid, self.level.mines)
        return visible_position(self.field, self.opened, self.exploded)

    def first_cell_dug_by(self, moves: Iterable[Move]) -> Cell | None:
        """Return the first cell that `moves` would dig on an unopened board, without playing them."""
        trial = self.copy()
        for move in moves:
            if move.verb is not _DIG:
                trial._play(move, [])
            elif not trial.flags >> move.cell & 1:
                return move.cell
        return None

    def play(self, moves: Iterable[Move]) -> MoveResult:
        """Play the moves in order, skipping those that can do nothing, and stop at a mine or a win."""
        opened = self.opened
        flags = self.flags
        blast = None
        played: list[Move] = []
        for move in moves:
            if blast or self.state is not _PLAYING:
                break
            blast = self._play(move, played)
        self.moves += len(played)
        toggled = flags ^ self.flags
        return MoveResult(played, opened ^ self.opened, toggled & self.flags, toggled & flags, blast)

    def _play(self, move: Move, played: list[Move]) -> Explosion | None:
        """Play one move, add it to `played` if it changed the board, and return any mine that it hit."""
        verb, cell = move
        if verb is _SWEEP:
            return self._sweep(played)
        cells = 1 << cell
        trusted_flags = 0
        if verb is not _DIG:
            toggled = self._diggable(cells) if verb is _FLAG else cells & self.flags
            if toggled:
                self.flags ^= cells
                played.append(move)
            return None
        if cells & self.opened:  # This is a chord.
            cells = self.level.grid.neighbours(cell)
            if (cells & (self.flags | self.exploded)).bit_count() != (cells & self.field.mines).bit_count():
                return None
            trusted_flags = cells & self.flags
        if not (cells := self._diggable(cells)):
            return None
        played.append(move)
        return self._open(cells, trusted_flags)

    def _diggable(self, cells: Cells) -> Cells:
        """Return those of `cells` that are not open, flagged or exploded."""
        # Every move comes here, and `^` removes a subset faster than `& ~` does on long integers.
        return cells ^ (cells & (self.opened | self.flags | self.exploded))

    def _open(self, cells: Cells, trusted_flags: Cells) -> Explosion | None:
        """Open `cells` in reading order, as far as the first mine."""
        field = self.field
        blast = None
        if mines := cells & field.mines:
            hit = next(cells_in(mines))
            blast = Explosion(hit, self.visible_position(), trusted_flags & field.safe)
            self.exploded |= 1 << hit
            self.lives -= 1
            cells &= (1 << hit) - 1
        self.opened |= field.flood(cells, self.flags)
        return blast

    def _sweep(self, played: list[Move]) -> Explosion | None:
        """Chord every number that has all its flags, until none is left or a mine is hit."""
        # Finding the chords for the whole board at once keeps a sweep that has none cheap.
        grid = self.level.grid
        marked = self.flags | self.exploded
        while chords := (
            self.visible_position().clue_cells_satisfied_by(marked)
            & grid.with_neighbours(self._diggable(grid.all_cells))
        ):
            for cell in cells_in(chords):
                if blast := self._play(Move(_DIG, cell), played):
                    return blast
        return None
