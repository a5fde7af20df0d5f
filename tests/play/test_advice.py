"""What hints, odds and skipped moves say. The engine's tests check that the proofs hold."""

import pytest

from server.solver import budget, odds

WALL = "play 5x5-e5-421085"  # mines down column 3, and one more at a1


async def last_reply(world, lines):
    bot = await world.bot()
    return [await bot.ask(line) for line in lines.split("|")][-1]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("play", "d4 is safe: the first cell always is."),
        (
            "play 5x5-e5-2",
            """a1 is safe.
  The 1 at a3 touches only 1 hidden cell, so a2 is a mine.
  The 1 at b1 already has its mine (a2), so a1 is safe.""",
        ),
        (
            "play 7x6-d4-12038102802|a3 a4 a5 a6 b6 a1 a7 e7 f5",
            """f2 is safe.
  The 1 at d3 touches only 1 hidden cell, so e2 is a mine.
  The 1 at e4 needs 1 mine, in f3 or f4.
  That also fills the 2 at e3 (with e2), so f2 is safe.
  That is the 1-1 pattern, once the known mines are taken off.""",
        ),
        (
            "play 7x6-d4-54004008d1|c2",
            """f5 is safe.
  Suppose f5 is a mine.
  The 1 at e4 already has its mine (f5), so f3 and f4 are safe.
  Then the 3 at e3 needs 3 mines, in d2, e2 and f2.
  But the 1 at d3 allows only 1 in d2 or e2.
  That cannot be, so f5 is safe.""",
        ),
        (
            "play 6x5-c4-20c1820",
            """e1 is safe.
  The board has 6 mines, and the numbers place them all (a6, b6, c1, d1, d2 and e2).
  So every other cell is safe.""",
        ),
        (
            "play 6x5-c4-200102e|a5",
            """a1 is safe.
  The board has 6 mines. 5 can be placed (a2, a3, a4, a6 and e2), which leaves 1.
  The 2 at d2 takes 1, in c1, d1 or e1.
  That leaves none for any other cell, so a1 and b1 are safe.""",
        ),
    ],
)
async def test_a_hint_gives_its_whole_proof(world, lines, reason):
    hint = (await last_reply(world, f"{lines}|hint"))["hint"]
    assert hint == {"cell": reason[:2], "chance": 0, "exact": True, "reason": reason}


async def test_a_guess_gives_its_chance(world):
    hint = (await last_reply(world, f"{WALL}|hint"))["hint"]
    assert (hint["chance"], hint["exact"]) == (0.1, True)
    assert hint["reason"] == (
        "No cell is provably safe. The best guess is a1, whose chance of a mine is 10%."
        " With perfect play it wins 50% of the time, and no cell does better."
    )


async def test_an_estimate_is_called_one(world, monkeypatch):
    monkeypatch.setattr(odds, "COUNTING_STEPS", -1)
    monkeypatch.setattr(budget, "QUICK_STEPS", 0)
    hint = (await last_reply(world, f"{WALL}|hint"))["hint"]
    assert hint["exact"] is False and "10% (an estimate)" in hint["reason"]
    reply = await last_reply(world, f"{WALL}|odds")
    assert reply["exact"] is False and "estimates" in reply["text"]


async def test_odds_name_the_cells_that_matter_and_count_the_rest(world):
    reply = await last_reply(world, "play 7x6-d4-204004030a5|b2 c2 c7 d7 d1 c1 a4 f a1 b1|odds")
    assert reply["text"].splitlines() == [
        "Safe, 0%: a7",
        "Mines, 100%: b6 b7 d2 e7 f7 (2 flags confirmed)",
        "Unsure: 50% a2 a3 a5 a6",
    ]
    assert (await last_reply(world, "play|odds"))["text"] == "Away from the numbers, 81 cells: 0% each"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("e5", "e5 is already open"),
        ("u a2", "a2 has no flag"),
        ("a1", "a1 is already flagged (u a1 unflags it)"),
        ("f e5 d b2", "e5 is already open, and the 2 at b2 touches 1 flag"),
        ("sweep", "no number has all its flags and cells left to open"),
    ],
)
async def test_a_line_that_changes_nothing_says_why(world, line, why):
    assert (await last_reply(world, f"play 5x5-e5-22|f a1|{line}"))["text"] == f"Nothing changed: {why}."
