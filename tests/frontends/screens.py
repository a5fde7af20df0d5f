"""A player in full screen, with no socket."""

import re

from tests.support.emulator import Emulator

OFFER = b"\xff\xfb\x01\xff\xfb\x03\xff\xfd\x1f"
AGREE = b"\xff\xfd\x01\xff\xfd\x03\xff\xfb\x1f"
WITHDRAW = b"\xff\xfc\x01\xff\xfc\x03"
RESTORED = {"?1049": False, "?25": True, "?7": True, "?1000": False, "?1006": False, "?2004": False}
SMALL_GAME = b":play 5x5-e5-22\r"  # mines at a2 and b1


def size(columns, rows):
    body = (columns.to_bytes(2) + rows.to_bytes(2)).replace(b"\xff", b"\xff\xff")
    return b"\xff\xfa\x1f" + body + b"\xff\xf0"


def down(y, x, button=0):
    return f"\x1b[<{button};{x + 1};{y + 1}M".encode()


def up(y, x, button=0):
    return down(y, x, button)[:-1] + b"m"


def click(y, x, button=0):
    return down(y, x, button) + up(y, x, button)


def place_of(screen, text):
    return next((y, line.index(text)) for y, line in enumerate(screen.text.split("\n")) if text in line)


class Screen(Emulator):
    def __init__(self, terminal):
        super().__init__()
        self.terminal = terminal

    async def press(self, keys):
        self.feed(output := await self.terminal.feed(keys))
        return output

    def catch_up(self):
        self.feed(output := self.terminal.pushed().encode())
        return output

    @property
    def cursor(self):
        return re.search(r"Time \S+ +(\w+)", self.line(0))[1]


async def full_screen(world, start="lobby"):
    screen = Screen(world.connect(start))
    assert await screen.terminal.feed(b"screen\r\n") == OFFER
    await screen.press(AGREE + size(80, 24))
    return screen
