"""What a player had time to see of a board that others are changing."""

from collections import deque

from ...engine.grid import Cell
from ...play.scene import Board

REACTION_SECONDS = 1.0  # from a frame being sent to a click that was meant for it


class RecentFrames:
    """Two players who flag one cell together both mean to flag it: the second must not take the flag off."""

    __slots__ = ("_frames", "_touched")

    def __init__(self, board: Board, now: float) -> None:
        self._frames = deque([(now, board.rows)])  # the first is the latest that has surely been seen
        self._touched: dict[Cell, float] = {}

    def show(self, board: Board, now: float) -> None:
        if board.rows != self._frames[-1][1]:
            self._frames.append((now, board.rows))
            self._settle(now)

    def touch(self, board: Board, cell: Cell, now: float) -> str:
        """The sign that the player believes is on the cell. They know of their own last change at once."""
        self._settle(now)
        is_own = cell in self._touched and now - self._touched[cell] < REACTION_SECONDS
        self._touched[cell] = now
        row, column = board.level.grid.locate(cell)
        return (board.rows if is_own else self._frames[0][1])[row][column]

    def _settle(self, now: float) -> None:
        while len(self._frames) > 1 and now - self._frames[1][0] >= REACTION_SECONDS:
            self._frames.popleft()
