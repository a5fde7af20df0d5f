"""A proof in words: one short line for each step, as a friend would give it."""

from ...engine.grid import Cells
from ...play.language.notation import cell_name, cell_names
from ...play.language.text import join_with_and, pluralise
from ...play.message import ExplanationSteps, Paragraph
from ...solver.proofs.steps import Clue, Proof, ProofRule, ProofStep

_MOST_NAMED = 10
_MOST_SPELLED_OUT = 3  # If a proof starts from more obvious mines than this, one step names them all.


def proof_steps(proof: Proof | None) -> ExplanationSteps | None:
    """Return the steps of a proof as sentences, each with the cells that it mentions."""
    return _ProofWriter(proof).write() if proof else None


def _capitalised(phrase: str) -> str:
    """Begin a phrase with a capital. This is not for one that opens with a cell, whose name stays small."""
    return phrase[0].upper() + phrase[1:]


class _ProofWriter:
    """Writes the sentences of one proof.

    Each method that names a cell also notes it, and `_say` gives the cells noted so far to its sentence.
    So a phrase must be made after the sentence before it has been said.
    """

    def __init__(self, proof: Proof) -> None:
        self._proof = proof
        self._grid = proof.grid
        self._supposing = False
        self._sentences: list[Paragraph] = []
        self._mentioned: Cells = 0

    def write(self) -> ExplanationSteps:
        steps = list(self._proof.steps)
        obvious = [step for step in steps[:-1] if step.rule is ProofRule.ALL_MINES and not step.known_safe]
        # Naming one pattern helps. Naming more, or one inside a supposition, is noise.
        direct = all(step.rule is not ProofRule.SUPPOSE for step in steps)
        named = next((step for step in reversed(steps) if step.pattern and direct), None)
        if len(obvious) > _MOST_SPELLED_OUT:
            self._say_obvious_mines(obvious)
            steps = [step for step in steps if step not in obvious]
        for step in steps:
            self._say_step(step)
            if step is named:
                self._say_pattern(step)
        if self._supposing:
            self._say(f"That cannot be, so {self._result(*self._goal())}.")
        return ExplanationSteps(tuple(self._sentences))

    # Sentences

    def _say(self, sentence: str) -> None:
        self._sentences.append(Paragraph(sentence, cells=cell_names(self._grid, self._mentioned)))
        self._mentioned = 0

    def _say_obvious_mines(self, steps: list[ProofStep]) -> None:
        mines = 0
        for step in steps:
            mines |= step.mines
        numbers = join_with_and([self._name(step.clues[0]) for step in steps], _MOST_NAMED)
        self._say(f"{self._result(mines, 0)}: each is beside a number with no cell to spare ({numbers}).")

    def _say_step(self, step: ProofStep) -> None:
        match step.rule:
            case ProofRule.SATISFIED:
                self._say_full(step)
            case ProofRule.ALL_MINES:
                self._say_cornered(step)
            case ProofRule.PAIR:
                self._say_pair(step)
            case ProofRule.SUPPOSE:
                self._supposing = True
                state = "a mine" if step.mines else "safe"
                self._say(f"Suppose {self._cells(step.mines | step.safe)} is {state}.")
            case ProofRule.OVERFULL:
                self._say(f"But then {self._the(step.clues[0])} touches {self._mines_at(step.known_mines)}.")
            case ProofRule.TOO_FEW_CELLS:
                (clue,) = step.clues
                room = clue.number - clue.need + clue.cells.bit_count()
                left = f"room for only {pluralise(room, 'mine')}" if room else "no cell left for a mine"
                self._say(f"But then {self._the(clue)} has {left}.")
            case ProofRule.PAIR_CLASH:
                giver, taker = step.clues
                self._say(f"Then {self._needs(giver, step)}, {self._among(giver.cells, giver.need)}.")
                self._say(f"But {self._allows(taker, giver.cells & taker.cells)}.")
            case ProofRule.NO_LAYOUT:
                self._say(f"Then however you place the other mines, {self._one_is_wrong(step)}.")
            case _:
                self._say_mine_count(step)

    def _say_full(self, step: ProofStep) -> None:
        (clue,) = step.clues
        has = "touches no mine"
        if clue.number:
            has = (
                f"already has its {'mine' if clue.number == 1 else 'mines'} ({self._cells(step.known_mines)})"
            )
        self._say(_capitalised(f"{self._the(clue)} {has}, so {self._outcome(step)}."))

    def _say_cornered(self, step: ProofStep) -> None:
        (clue,) = step.clues
        room = f"touches only {pluralise(clue.number, 'hidden cell')}"
        if step.known_safe:
            room = f"has only {pluralise(clue.number, 'cell')} left"
        mines = self._result(step.mines, 0)
        if clue.need < clue.number:  # Perhaps no step has named the number's other mines.
            mines = f"{'both' if clue.number == 2 else 'all'} are mines, including {self._cells(step.mines)}"
        self._say(_capitalised(f"{self._the(clue)} {room}, so {mines}."))

    def _say_pair(self, step: ProofStep) -> None:
        giver, taker = step.clues
        shared = giver.cells & taker.cells
        if not step.mines:
            self._say(_capitalised(f"{self._needs(giver, step)}, {self._among(shared, giver.need)}."))
            filled = f"{self._the(taker)}{self._besides(taker, step, ' (with {})')}"
            self._say(f"That also fills {filled}, so {self._result(0, step.safe)}.")
            return
        self._say(_capitalised(f"{self._needs(giver, step)}."))
        self._say(_capitalised(f"{self._allows(taker, shared)}, so {self._result(step.mines, 0)}."))
        if step.safe:
            rest = "last mine is" if taker.need == 1 else f"other {taker.need} mines are"
            where = f"{self._name(giver)}'s {rest} {self._among(shared, taker.need)}"
            self._say(f"{where}. That fills {self._the(taker)}, so {self._result(0, step.safe)}.")

    def _say_pattern(self, step: ProofStep) -> None:
        reduced = any(clue.need < clue.number for clue in step.clues)
        name = "-".join(map(str, step.pattern))
        self._say(f"That is the {name} pattern{', once the known mines are taken off' if reduced else ''}.")

    def _say_mine_count(self, step: ProofStep) -> None:
        """Say a step that uses the board's total. Each such rule starts from the mines that are left."""
        left = step.mines_left or 0
        found = step.known_mines.bit_count()
        named = f" ({self._cells(step.known_mines)})" if 0 < found <= _MOST_NAMED else ""
        total = pluralise(left + found, "mine")
        if left < 0:
            self._say(f"But that makes {found} mines{named}, and the board has {total}.")
            return
        if not left and step.rule is ProofRule.MINES_USED_UP:
            self._say(f"The board has {total}, and the numbers place them all{named}.")
            self._say("So every other cell is safe.")
            return
        verb = "would be placed" if self._supposing else "can be placed"
        placed = f" {found} {verb}{named}, which leaves {left}." if found else ""
        self._say(f"The board has {total}.{placed}")
        if step.rule is ProofRule.NO_LAYOUT_OF_TOTAL:
            self._say(f"However you place exactly {left}, {self._one_is_wrong(step)}.")
        else:
            self._say_where_mines_go(step, left)

    def _say_where_mines_go(self, step: ProofStep, left: int) -> None:
        for clue in step.clues:
            self._say(
                _capitalised(f"{self._the(clue)} takes {clue.need}, {self._among(clue.cells, clue.need)}.")
            )
        taken = sum(clue.need for clue in step.clues)
        match step.rule:
            case ProofRule.MINES_USED_UP:
                self._say(f"That leaves none for any other cell, so {self._outcome(step)}.")
            case ProofRule.MINES_LEFT_OVER:
                cells = pluralise(left - taken, "cell")
                self._say(f"That leaves {left - taken} for the last {cells}, so {self._outcome(step)}.")
            case ProofRule.TOO_MANY_MINES:
                self._say(f"But that is {pluralise(taken, 'mine')}, with only {left} left.")
            case _:
                self._say(f"But that leaves {left - taken}, and too few other cells to hold them.")

    # Phrases

    def _goal(self) -> tuple[Cells, Cells]:
        """Return what the proof sets out to show, as its mines and its safe cells."""
        cell = 1 << self._proof.cell
        return (cell, 0) if self._proof.is_mine else (0, cell)

    def _one_is_wrong(self, step: ProofStep) -> str:
        if not step.clues:
            return "they do not fit"
        numbers = join_with_and([self._name(clue) for clue in sorted(step.clues)], _MOST_NAMED)
        subject = "one of the numbers" if len(step.clues) > 1 else "the number"
        return f"{subject} at {numbers} comes out wrong"

    def _needs(self, clue: Clue, step: ProofStep) -> str:
        besides = self._besides(clue, step, " besides {}")
        return f"{self._the(clue)} needs {pluralise(clue.need, 'mine')}{besides}"

    def _allows(self, clue: Clue, cells: Cells) -> str:
        amount = f"only {clue.need}" if clue.need else "no"
        if clue.need < clue.number:
            amount += " more"
        elif not clue.need:
            amount += " mine"
        return f"{self._the(clue)} allows {amount} {self._among(cells, clue.need)}"

    def _besides(self, clue: Clue, step: ProofStep, form: str) -> str:
        """Name the mines that a number already has, inside `form`. Return nothing if it has none."""
        found = step.known_mines & self._grid.neighbours(clue.cell)
        return form.format(self._cells(found)) if found else ""

    def _among(self, cells: Cells, mines: int) -> str:
        self._mentioned |= cells
        names = cell_names(self._grid, cells)
        if mines <= 1 and len(names) > 1:
            return f"in {', '.join(names[:-1])} or {names[-1]}"
        return f"{'in' if mines >= len(names) else 'among'} {join_with_and(names, len(names))}"

    def _outcome(self, step: ProofStep) -> str:
        """Name what a step settles, or only the cell being proved if it settles a great many."""
        if (step.mines | step.safe).bit_count() > _MOST_NAMED:
            return self._result(*self._goal())
        return self._result(step.mines, step.safe)

    def _result(self, mines: Cells, safe: Cells) -> str:
        if (mines | safe).bit_count() > 1:
            state = "are mines" if mines else "are safe"
        else:
            state = "is a mine" if mines else "is safe"
        return f"{self._cells(mines | safe)} {state}"

    def _mines_at(self, cells: Cells) -> str:
        return f"{pluralise(cells.bit_count(), 'mine')}: {self._cells(cells)}"

    def _cells(self, cells: Cells) -> str:
        self._mentioned |= cells
        return join_with_and(cell_names(self._grid, cells), _MOST_NAMED)

    def _the(self, clue: Clue) -> str:
        return f"the {clue.number} at {self._name(clue)}"

    def _name(self, clue: Clue) -> str:
        self._mentioned |= 1 << clue.cell
        return cell_name(self._grid, clue.cell)
