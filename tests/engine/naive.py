"""The rules a second time, with sets and loops, to check the engine against."""

from server.engine.grid import cells_in


def as_set(grid, cells):
    return {grid.row_and_column(cell) for cell in cells_in(cells)}


class NaiveGame:
    def __init__(self, width, height, mines, lives=1):
        self.cells = {(row, column) for row in range(height) for column in range(width)}
        self.mines = mines
        self.lives = lives
        self.opened = set()
        self.flags = set()
        self.exploded = set()
        self.moves = 0

    def around(self, cell):
        near = {(cell[0] + down, cell[1] + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}
        return near & self.cells - {cell}

    def clue(self, cell):
        return len(self.around(cell) & self.mines)

    def over(self):
        return not self.lives or self.opened == self.cells - self.mines

    def closed(self, cell):
        return cell not in self.opened and cell not in self.flags and cell not in self.exploded

    def flood(self, cell):
        waiting = [cell]
        while waiting:
            if self.closed(cell := waiting.pop()):
                self.opened.add(cell)
                if not self.clue(cell):
                    waiting += self.around(cell)

    def dig(self, cell):
        targets = {cell}
        if cell in self.opened:
            satisfied = len(self.around(cell) & (self.flags | self.exploded)) == self.clue(cell)
            targets = self.around(cell) if satisfied else set()
        targets = sorted(filter(self.closed, targets))
        if targets:
            self.moves += 1
        for target in targets:
            if target in self.mines:
                self.exploded.add(target)
                self.lives -= 1
                return
            self.flood(target)

    def flag(self, cell):
        if self.closed(cell):
            self.flags.add(cell)
            self.moves += 1

    def unflag(self, cell):
        if cell in self.flags:
            self.flags.remove(cell)
            self.moves += 1

    def bbbv(self):
        fresh = NaiveGame(0, 0, self.mines)
        digs = 0
        fresh.cells = self.cells
        for cell in sorted(self.cells - self.mines, key=self.clue):
            if fresh.closed(cell):
                digs += 1
            fresh.flood(cell)
        return digs
