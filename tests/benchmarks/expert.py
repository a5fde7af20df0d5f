"""Seeded Expert games, each with its own board, and the moves that play it without a mistake."""

from itertools import islice, product
from random import Random

from .notation import board_code, cell_name

WIDTH, HEIGHT, MINES = 30, 16, 99
MOST_MOVES_MADE, MOVES_AHEAD = 100, 60

_CELLS = list(product(range(HEIGHT), range(WIDTH)))
_AROUND = {
    (y, x): list(product(range(max(y - 1, 0), min(y + 2, HEIGHT)), range(max(x - 1, 0), min(x + 2, WIDTH))))
    for y, x in _CELLS
}


def keys_between(start, end):
    down, right = end[0] - start[0], end[1] - start[1]
    return "j" * down + "k" * -down + "l" * right + "h" * -right


def keys_to(cell):
    """From the centre, where the cursor starts."""
    return keys_between((HEIGHT // 2, WIDTH // 2), cell)


def any_cell(random):
    return random.choice(_CELLS)


class ExpertGame:
    """A game that is part way through. `opening` gets there, and then either `lines` or `keys` plays on.

    Like a person, its player works along the edge of what is open, and flags every mine. The `keys` start
    from `cursor`. Most of them move it, and the rest open or flag.
    """

    def __init__(self, seed):
        random = Random(seed)
        first = any_cell(random)
        self._mines = set(random.sample([cell for cell in _CELLS if cell not in _AROUND[first]], MINES))
        moves = self._moves_from(first)
        self._made = list(islice(moves, random.randint(1, MOST_MOVES_MADE)))
        self._ahead = list(islice(moves, MOVES_AHEAD))
        code = board_code(WIDTH, HEIGHT, first, self._mines)
        self.opening = [f"play {code}", " ".join(map(self._typed, self._made))]
        self.cursor = self._made[-1]

    def lines(self):
        return [f"{self._typed(cell)}\n".encode() for cell in self._ahead]

    def keys(self):
        steps = zip([self.cursor, *self._ahead], self._ahead, strict=False)
        keys = "".join(keys_between(at, to) + ("f" if to in self._mines else " ") for at, to in steps)
        return [key.encode() for key in keys]

    def picks(self):
        """Whether each move flags, and its cell."""
        return [(cell in self._mines, cell) for cell in self._ahead]

    def check(self, shown, inputs):
        """Fails unless the JSON game `shown` is where these of its lines or keys should have led."""
        moves = self._made + self._ahead[: sum(each not in b"hjkl" for each in inputs)]
        signs = [shown["rows"][row][column] for row, column in moves]
        assert shown["state"] == "playing" and "." not in signs, "a move went astray"
        assert [sign == "F" for sign in signs] == [cell in self._mines for cell in moves], "a wrong flag"

    def _typed(self, cell):
        return f"{'f' if cell in self._mines else 'd'} {cell_name(cell)}"

    def _moves_from(self, first):
        done, edge = set(), [first]
        while edge:
            if (cell := edge.pop()) in done:
                continue
            if cell != first:
                yield cell
            spreading = [cell]
            while spreading:
                if (cell := spreading.pop()) not in done:
                    done.add(cell)
                    (spreading if self._mines.isdisjoint(_AROUND[cell]) else edge).extend(_AROUND[cell])
