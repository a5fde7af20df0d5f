"""A proof in words: one short line for each step, as a friend would give it."""

from ...engine.grid import Cells
from ...play.language.notation import cell_name, cell_names
from ...play.language.text import counted, listed
from ...solver.proofs.steps import Clue, Inference, Proof, Rule

_MOST_NAMED = 10
_MOST_SPELLED_OUT = 3  # of the plain mines that a proof starts from


def with_proof(claim: str, proof: Proof | None) -> str:
    """The claim, and under it the steps."""
    return "\n  ".join([claim, *(_Telling(proof).lines() if proof else ())])


class _Telling:
    def __init__(self, proof: Proof) -> None:
        self._proof, self._grid = proof, proof.grid
        self._supposing = False

    def lines(self) -> list[str]:
        steps = list(self._proof.steps)
        plain = [step for step in steps[:-1] if step.rule is Rule.CORNERED and not step.known_safe]
        # One name helps. More, or one inside a supposition, is noise.
        direct = all(step.rule is not Rule.SUPPOSE for step in steps)
        named = next((step for step in reversed(steps) if step.pattern and direct), None)
        lines = []
        if len(plain) > _MOST_SPELLED_OUT:
            lines.append(self._plain_mines(plain))
            steps = [step for step in steps if step not in plain]
        for step in steps:
            lines += self._step(step)
            if step is named:
                lines.append(self._pattern(step))
        if self._supposing:
            lines.append(f"That cannot be, so {self._result(*self._goal())}.")
        return [line[0].upper() + line[1:] if line.startswith("the ") else line for line in lines]

    def _goal(self) -> tuple[Cells, Cells]:
        cell = 1 << self._proof.cell
        return (cell, 0) if self._proof.is_mine else (0, cell)

    def _plain_mines(self, steps: list[Inference]) -> str:
        mines = 0
        for step in steps:
            mines |= step.mines
        numbers = listed([self._name(step.clues[0]) for step in steps], _MOST_NAMED)
        return f"{self._result(mines, 0)}: each is beside a number with no cell to spare ({numbers})."

    def _step(self, step: Inference) -> list[str]:
        match step.rule:
            case Rule.FULL:
                return [self._full(step)]
            case Rule.CORNERED:
                return [self._cornered(step)]
            case Rule.PAIR:
                return self._pair(step)
            case Rule.SUPPOSE:
                self._supposing = True
                return [
                    f"Suppose {self._cells(step.mines | step.safe)} is {'a mine' if step.mines else 'safe'}."
                ]
            case Rule.OVERFULL:
                return [f"But then {self._the(step.clues[0])} touches {self._mines_at(step.known_mines)}."]
            case Rule.STARVED:
                (clue,) = step.clues
                room = clue.number - clue.need + clue.cells.bit_count()
                left = f"room for only {counted(room, 'mine')}" if room else "no cell left for a mine"
                return [f"But then {self._the(clue)} has {left}."]
            case Rule.PAIR_CLASH:
                return self._clash(step)
            case Rule.NO_LAYOUT:
                return [f"Then however you place the other mines, {self._one_is_wrong(step)}."]
            case _:
                return self._count(step)

    def _full(self, step: Inference) -> str:
        (clue,) = step.clues
        has = f"already has its {'mine' if clue.number == 1 else 'mines'} ({self._cells(step.known_mines)})"
        return f"{self._the(clue)} {has if clue.number else 'touches no mine'}, so {self._outcome(step)}."

    def _cornered(self, step: Inference) -> str:
        (clue,) = step.clues
        room = f"touches only {counted(clue.number, 'hidden cell')}"
        if step.known_safe:
            room = f"has only {counted(clue.number, 'cell')} left"
        mines = self._result(step.mines, 0)
        if clue.need < clue.number:  # no step may have named the others
            mines = f"{'both' if clue.number == 2 else 'all'} are mines, including {self._cells(step.mines)}"
        return f"{self._the(clue)} {room}, so {mines}."

    def _pair(self, step: Inference) -> list[str]:
        giver, taker = step.clues
        shared = giver.cells & taker.cells
        fills = f"fills {self._the(taker)}{self._besides(taker, step, ' (with {})')}"
        if not step.mines:
            return [
                f"{self._needs(giver, step)}, {self._among(shared, giver.need)}.",
                f"That also {fills}, so {self._result(0, step.safe)}.",
            ]
        lines = [
            f"{self._needs(giver, step)}.",
            f"{self._allows(taker, shared)}, so {self._result(step.mines, 0)}.",
        ]
        if step.safe:
            rest = "last mine is" if taker.need == 1 else f"other {taker.need} mines are"
            where = f"{self._name(giver)}'s {rest} {self._among(shared, taker.need)}"
            lines.append(f"{where}. That fills {self._the(taker)}, so {self._result(0, step.safe)}.")
        return lines

    def _pattern(self, step: Inference) -> str:
        reduced = any(clue.need < clue.number for clue in step.clues)
        name = "-".join(map(str, step.pattern))
        return f"That is the {name} pattern{', once the known mines are taken off' if reduced else ''}."

    def _clash(self, step: Inference) -> list[str]:
        giver, taker = step.clues
        return [
            f"Then {self._needs(giver, step)}, {self._among(giver.cells, giver.need)}.",
            f"But {self._allows(taker, giver.cells & taker.cells)}.",
        ]

    def _count(self, step: Inference) -> list[str]:
        """Every rule that uses the total starts from the mines that are left."""
        left, found = step.mines_left or 0, step.known_mines.bit_count()
        named = f" ({self._cells(step.known_mines)})" if 0 < found <= _MOST_NAMED else ""
        total = f"the board has {counted(left + found, 'mine')}"
        if left < 0:
            return [f"But that makes {found} mines{named}, and {total}."]
        if not left and step.rule is Rule.MINES_USED_UP:
            return [f"{total}, and the numbers place them all{named}.", "So every other cell is safe."]
        placed = "would be placed" if self._supposing else "can be placed"
        lines = [f"{total}. {found} {placed}{named}, which leaves {left}." if found else f"{total}."]
        if step.rule is Rule.NO_LAYOUT_OF_TOTAL:
            return [*lines, f"However you place exactly {left}, {self._one_is_wrong(step)}."]
        lines += [
            f"{self._the(clue)} takes {clue.need}, {self._among(clue.cells, clue.need)}."
            for clue in step.clues
        ]
        taken = sum(clue.need for clue in step.clues)
        match step.rule:
            case Rule.MINES_USED_UP:
                lines.append(f"That leaves none for any other cell, so {self._outcome(step)}.")
            case Rule.MINES_LEFT_OVER:
                cells = counted(left - taken, "cell")
                lines.append(f"That leaves {left - taken} for the last {cells}, so {self._outcome(step)}.")
            case Rule.TOO_MANY_MINES:
                lines.append(f"But that is {counted(taken, 'mine')}, with only {left} left.")
            case _:
                lines.append(f"But that leaves {left - taken}, and too few other cells to hold them.")
        return lines

    def _one_is_wrong(self, step: Inference) -> str:
        if not step.clues:
            return "they do not fit"
        numbers = listed([self._name(clue) for clue in sorted(step.clues)], _MOST_NAMED)
        return f"{'one of the numbers at' if step.clues[1:] else 'the number at'} {numbers} comes out wrong"

    def _needs(self, clue: Clue, step: Inference) -> str:
        return (
            f"{self._the(clue)} needs {counted(clue.need, 'mine')}{self._besides(clue, step, ' besides {}')}"
        )

    def _allows(self, clue: Clue, cells: Cells) -> str:
        amount = f"only {clue.need}" if clue.need else "no"
        more = " more" if clue.need < clue.number else "" if clue.need else " mine"
        return f"{self._the(clue)} allows {amount}{more} {self._among(cells, clue.need)}"

    def _besides(self, clue: Clue, step: Inference, form: str) -> str:
        """The mines that the number already has, if any, put into `form`."""
        found = step.known_mines & self._grid.around(clue.cell)
        return form.format(self._cells(found)) if found else ""

    def _among(self, cells: Cells, mines: int) -> str:
        names = cell_names(self._grid, cells)
        if mines <= 1 and names[1:]:
            return f"in {', '.join(names[:-1])} or {names[-1]}"
        return f"{'in' if mines >= len(names) else 'among'} {listed(names, len(names))}"

    def _outcome(self, step: Inference) -> str:
        """A step that settles a great many cells names only the one that is being proved."""
        if (step.mines | step.safe).bit_count() > _MOST_NAMED:
            return self._result(*self._goal())
        return self._result(step.mines, step.safe)

    def _result(self, mines: Cells, safe: Cells) -> str:
        many = (mines | safe).bit_count() > 1
        state = ("are mines" if many else "is a mine") if mines else "are safe" if many else "is safe"
        return f"{self._cells(mines | safe)} {state}"

    def _mines_at(self, cells: Cells) -> str:
        return f"{counted(cells.bit_count(), 'mine')}: {self._cells(cells)}"

    def _cells(self, cells: Cells) -> str:
        return listed(cell_names(self._grid, cells), _MOST_NAMED)

    def _the(self, clue: Clue) -> str:
        return f"the {clue.number} at {self._name(clue)}"

    def _name(self, clue: Clue) -> str:
        return cell_name(self._grid, clue.cell)
