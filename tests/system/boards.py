"""Boards whose mines a test knows, or can find."""

import re

# Mines at a2 and a6. It opens with only those, a1 and a7 hidden.
KNOWN_BOARD = "7x5-e4-22"
WINNING_MOVES = "a1 a7"
WON = "You won!"
MARKS_WON = "Congratulations! You found all the mines!"


def lone_mine(field):
    """The move that marks the mine of a one-mine `marks` field: the only cell that touches every 1."""
    rows = re.findall(r"\d│(.{9})│", field)
    cells = {(x, y): sign for y, row in enumerate(rows, 1) for x, sign in enumerate(row, 1)}
    ones = {cell for cell, sign in cells.items() if sign == "1"}
    [move] = [
        f"{x} {y}" for x, y in cells if ones == {(i, j) for i, j in cells if max(abs(i - x), abs(j - y)) == 1}
    ]
    return move


async def win_known_board(bot):
    """Returns the last reply."""
    await bot.ask(f"play {KNOWN_BOARD}")
    reply = await bot.ask(WINNING_MOVES)
    assert reply["game"]["state"] == "won"
    return reply


async def open_new_board(bot, level):
    """Returns the rows after the first cell."""
    await bot.ask(f"play {level}")
    reply = await bot.ask("e5")
    assert reply["ok"], reply["text"]
    return reply["game"]["rows"]
