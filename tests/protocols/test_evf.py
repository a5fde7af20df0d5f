from dataclasses import replace

from server.protocols.evf import EvfGame, EvfGesture, EvfMove

from ..gateway.evf import read_evf

GAME = EvfGame(
    width=7,
    height=5,
    mines={(0, 1), (4, 6)},
    moves=[
        EvfMove(0, EvfGesture.DIG, 2, 3),
        EvfMove(0.255, EvfGesture.FLAG, 0, 1),
        EvfMove(140, EvfGesture.CHORD, 1, 0),
    ],
    won=True,
    no_guess=True,
    bbbv=2,
    seconds=140,
    ended=1_900_000_000.5,
    program="minesweeper",
    player="Zoë",
    id="ABCD2345",
)


def test_a_game_reads_back():
    game = read_evf(GAME.encode())
    assert (game.version, game.flags, game.mode, game.rows, game.columns) == (4, 0x80, 5, 5, 7)
    assert (game.mine_count, game.mines, game.bbbv, game.milliseconds) == (2, GAME.mines, 2, 140_000)
    assert (game.start, game.end) == (1_899_999_860_500_000, 1_900_000_000_500_000)
    assert game.names == ["minesweeper", "Zoë", "", "ABCD2345"]
    assert game.events == [
        *((0, kind, 2, 3) for kind in (2, 3)),
        *((255, kind, 0, 1) for kind in (4, 5)),
        *((140_000, kind, 1, 0) for kind in (2, 4, 3, 5)),
    ]


def test_a_loss_on_a_random_board_says_so():
    game = read_evf(replace(GAME, won=False, no_guess=False).encode())
    assert (game.flags, game.mode) == (0, 0)


def test_a_late_first_move_and_a_game_of_months_still_fit():
    moves = [EvfMove(3, EvfGesture.DIG, 2, 3), EvfMove(4, EvfGesture.DIG, 0, 0)]
    game = read_evf(replace(GAME, moves=moves, seconds=1e7).encode())
    assert [time for time, *_ in game.events] == [255, 255, 4000, 4000]
    assert game.milliseconds == 0xFFFFFFFF
