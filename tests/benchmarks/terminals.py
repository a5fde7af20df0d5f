"""Full-screen clients that negotiate as telnet does, each with a window of its own size."""

import math
import struct
import time
from itertools import cycle, islice
from random import Random

from .clients import Bot, Client, Poller
from .expert import keys_to

SMALLEST, LARGEST = (80, 24), (180, 50)
PLAYERS, WATCHERS = 64, 500  # in a full room
KEYS_A_SECOND = 3
REDRAW, CLEARED_SCREEN = b"\x0c", b"\x1b[2J"

_AT_ONCE = 25  # so that each agreement is read before the offer of full screen runs out
_USUAL_SCREEN = b"\x1b[?1049l"
_AGREEMENT = b"\xff\xfd\x01\xff\xfd\x03\xff\xfb\x1f"  # DO ECHO, DO SGA, WILL NAWS


def any_size(random):
    return tuple(map(random.randint, SMALLEST, LARGEST))


def resize(columns, rows):
    """IAC SB NAWS, the size, IAC SE."""
    return b"\xff\xfa\x1f" + struct.pack(">HH", columns, rows) + b"\xff\xf0"


class Terminal(Client):
    """Types some lines, then goes to full screen. It does not wait, so that many can enter together."""

    def __init__(self, port, size, lines):
        super().__init__(port)
        self._rows = size[1]
        typed = "".join(f"{line}\r\n" for line in [*lines, "screen"])
        self.socket.sendall(typed.encode() + _AGREEMENT + resize(*size))

    def await_screen(self):
        """Until it has been drawn at its own size, which shows in its last row being used."""
        self.until(b"\x1b[%d;" % self._rows)
        self._unread = b""

    def press(self, keys):
        self.socket.sendall(keys.encode())

    def game(self):
        """Leaves full screen first."""
        self.press("q")
        self.until(_USUAL_SCREEN)
        return super().game()


def open_terminals(stack, port, openings):
    """One in full screen for each list of lines. `stack` closes them."""
    random, terminals = Random(len(openings)), []
    for at in range(0, len(openings), _AT_ONCE):
        batch = [Terminal(port, any_size(random), lines) for lines in openings[at : at + _AT_ONCE]]
        terminals += map(stack.enter_context, batch)
        for terminal in batch:
            terminal.await_screen()
    return terminals


def solo_terminals(stack, port, games):
    """One for each ExpertGame, ready for its `keys`."""
    terminals = open_terminals(stack, port, [game.opening for game in games])
    for terminal, game in zip(terminals, games, strict=True):
        terminal.press(keys_to(game.cursor))
    _await_redraw(terminals, CLEARED_SCREEN)
    return terminals


def full_room(stack, port, kind):
    """A room on Expert. Returns the players, of whom the first is the host, and the watchers."""
    everyone = open_terminals(stack, port, [[]] * (PLAYERS + WATCHERS))
    players, watchers = everyone[:PLAYERS], everyone[PLAYERS:]
    with Bot(port) as founder:
        code = founder.must(f"{kind} expert")["room"]["code"]

        def enter(verb, terminals):
            for terminal in terminals:
                terminal.press(f":{verb} {code}\r\n")
            _await_redraw(terminals, f"{kind} {code}".encode())

        enter("join", players[:1])
        founder.must("leave")
    enter("join", players[1:])
    enter("watch", watchers)
    return players, watchers


def _await_redraw(terminals, evidence):
    """A whole frame comes only once the keys before it have been played."""
    for terminal in terminals:
        terminal.socket.sendall(REDRAW)
    for terminal in terminals:
        terminal.until(evidence)


def typing(scripts, readers, seconds):
    """Each terminal in `scripts` sends keys from its iterator, at KEYS_A_SECOND, answered or not.

    They are spread evenly over time. Yields (terminal, key) for a key, and (terminal, None) for a read.
    """
    poller, typists, rate = Poller(readers), cycle(scripts.items()), KEYS_A_SECOND * len(scripts)
    sent, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        for terminal, keys in islice(typists, math.ceil(elapsed * rate) - sent):
            terminal.socket.send(key := next(keys))
            sent += 1
            yield terminal, key
        for reader, _ in poller.ready(began + sent / rate - time.perf_counter()):
            reader.receive()
            yield reader, None
