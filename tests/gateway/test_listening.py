import socket

from ..system.processes import linux_only


@linux_only
async def test_each_socket_gives_up_on_a_silent_peer_within_90_seconds(server):
    await server.bot()
    [accepted] = [each._transport.get_extra_info("socket") for each in server.context.sockets]
    names = socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT, socket.TCP_USER_TIMEOUT
    idle, interval, probes, milliseconds = (accepted.getsockopt(socket.IPPROTO_TCP, name) for name in names)
    assert accepted.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE) and milliseconds
    assert idle + interval * probes + milliseconds / 1000 < 90
