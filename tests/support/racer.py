"""A simulated person in a quick room, on the fake clock."""

from server.engine.grid import cells_in
from server.play.language.notation import cell_name
from server.play.scene import RoundPhase

ROUND_SPREAD = 0.15  # The standard deviation of the logarithm of a round's pace.


def wait_for_go(world, player):
    while player.room.round.phase is not RoundPhase.PLAYING:
        world.clock.advance(0.5)


async def play_round(world, player, pace, random, *, hits_a_mine=False):
    """Make one dig for each 3BV, `pace` times a second, until the round is over. Return the last reply."""
    wait_for_go(world, player)
    game, grid, field = player.game, player.game.level.grid, player.game.field
    pause = random.lognormvariate(0, ROUND_SPREAD) / pace
    digs = list(cells_in(field.zeros | field.safe & ~grid.with_neighbours(field.zeros)))
    random.shuffle(digs)
    fatal = random.choice(digs) if hits_a_mine else None
    reply = ""
    world.clock.advance(pause)  # The opening is one of the board's 3BV, and is spent looking at it.
    for cell in digs:
        if cell == fatal:
            world.clock.advance(pause)
            return await player.send(player.mines()[0])
        if not game.opened >> cell & 1:
            world.clock.advance(pause)
            reply = await player.send(cell_name(grid, cell))
        if player.run.is_over:
            break
    return reply
