"""Boards by number, which are the same on every server and in every release.

A board's mines come from the usual generators, fed with bits that depend only on the level and the number.
Those bits are SHAKE-128's, because Python may change what `random` gives for a seed. The generators ask for
nothing but bits. `tests/games/test_numbered.py` fails if either the boards or the generators change.
"""

from dataclasses import dataclass
from hashlib import shake_128

from ..engine.classic import ClassicGame, MineLayout
from ..engine.level import Level
from ..play import jobs
from ..play.persistence.data import UnrankedReason
from ..play.persistence.rankings import NUMBERED
from ..play.replies import Reply, await_reply
from ..play.run import Run
from ..play.session import Session
from .result_recorder import SoloResultRecorder
from .solo import Solo


@dataclass(slots=True)
class NumberedBoardRandomBits:
    """The endless stream of bits from which one numbered board is made."""

    level: Level
    number: int
    no_guess: bool
    draws: int = 0

    def getrandbits(self, count: int, /) -> int:
        """Return the next `count` bits, as an integer."""
        self.draws += 1
        level = self.level
        key = f"{level.width} {level.height} {level.mines} {self.no_guess:d} {self.number} {self.draws}"
        digest = shake_128(key.encode()).digest(count // 8 + 1)
        return int.from_bytes(digest, "little") % (1 << count)


async def numbered_layout(session: Session, level: Level, number: int, *, no_guess: bool) -> MineLayout:
    """Return a numbered board, which opens at its centre. A level that is too dense is refused."""
    bits = NumberedBoardRandomBits(level, number, no_guess)
    if no_guess:
        return await jobs.no_guess_layout(session, level, bits)
    return jobs.random_layout(level, level.centre, bits)


async def play_numbered(session: Session, level: Level, number: int, *, no_guess: bool) -> Reply:
    """Start an unranked game on a numbered board, with its first cell open."""
    layout = await numbered_layout(session, level, number, no_guess=no_guess)
    run = Run(session.hub.clock, ClassicGame.with_first_cell_open(level, layout))
    recorder = SoloResultRecorder(
        session, run, NUMBERED, no_guess=no_guess, unranked=UnrankedReason.NUMBERED, number=number
    )
    return await await_reply(Solo(session, recorder).start_as_activity())
