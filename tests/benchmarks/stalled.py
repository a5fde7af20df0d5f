"""What a client that never reads costs the server."""

from .figures import KIB, verdict
from .usage import queued_bytes

# For such a client's own receive buffer. The usual one only puts off the moment when the server's fill up.
SMALL_WINDOW = 4 * KIB
MOST_KIB = 256


def cost_of_stalled(clients, memory):
    """All the growth since `memory` began, before the clients connected, is put down to them."""
    process, kernel = (total / len(clients) / KIB for total in (memory.growth(), queued_bytes(clients)))
    total = process + kernel
    return (
        f"{total:.0f} KiB each ({process:.0f} in the process, {kernel:.0f} queued){verdict(total, MOST_KIB)}"
    )
