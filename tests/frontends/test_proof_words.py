import re

from server.engine.grid import cells_in, to_cell_set
from server.frontends.plain_text import message_as_text
from server.frontends.words.proofs import proof_steps
from server.play.language.notation import cell_name
from server.play.message import Message
from server.solver.budget import WorkBudget
from server.solver.proofs.prover import find_proof
from server.solver.proofs.steps import ProofRule
from tests.solver.naive import settled_by
from tests.solver.test_proofs import stuck_positions


def test_every_rule_has_words_that_match_the_board_and_end_on_the_cell():
    told = set()
    for _, position in stuck_positions(150, seed=1):
        grid, unsettled = position.grid, ~to_cell_set(settled_by(position, 1)[0])
        numbers = {(str(position.clue(cell)), cell_name(grid, cell)) for cell in cells_in(position.opened)}
        for proof in filter(
            None, (find_proof(position, unsettled, WorkBudget(), mine=mine) for mine in (False, True))
        ):
            steps = proof_steps(proof)
            text = message_as_text(Message(steps))
            for step in steps.steps:
                sentence = message_as_text(Message(step))
                named = set(re.findall(r"\b[a-z]\d+", sentence))
                is_shortened = re.search(r"and \d+ more", sentence)
                assert named < set(step.cells) if is_shortened else named == set(step.cells)
            assert set(re.findall(r"he (\d) at (\w+)", text)) <= numbers
            last = [line for line in text.splitlines() if "pattern" not in line][-1]
            assert cell_name(grid, proof.cell) in last or "every other cell" in last
            told |= {step.rule for step in proof.steps}
    assert told >= set(ProofRule) - {ProofRule.NO_LAYOUT}
