"""A server with few file descriptors."""

import asyncio
import resource
import signal
from functools import partial

from .boards import open_new_board, win_known_board
from .processes import linux_only

SOFT_LIMIT, HARD_LIMIT = 32, 96
BURST = HARD_LIMIT + 10

limit_descriptors = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (SOFT_LIMIT, HARD_LIMIT))


@linux_only
def test_the_soft_limit_is_raised(start_server):
    server = start_server(preexec_fn=limit_descriptors)
    assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (HARD_LIMIT, HARD_LIMIT)


async def test_a_burst_past_the_limit_is_turned_away_quietly_while_those_inside_play_on(
    start_server, connect, connect_bot
):
    async def is_admitted(visitor):
        if b"The server is full" not in await visitor.until("\n"):
            return True
        visitor.close()
        return False

    server = start_server(preexec_fn=limit_descriptors)
    inside = await connect_bot(server)
    server.process.send_signal(signal.SIGSTOP)  # so that they all arrive at one moment
    visitors = [await connect(server.ports["lobby"]) for _ in range(BURST)]
    server.process.send_signal(signal.SIGCONT)

    await open_new_board(inside, "expert")
    await win_known_board(inside)

    admitted = sum(await asyncio.gather(*map(is_admitted, visitors)))
    assert SOFT_LIMIT < admitted < HARD_LIMIT
    await open_new_board(inside, "20x20/60")  # a worker needs descriptors too
    assert "Traceback" not in server.log
    assert len(server.log.splitlines()) < BURST // 2, server.log
