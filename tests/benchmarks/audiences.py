"""The three ways to be in an Expert co-op room: how to enter, how to flag, and how to see a flag arrive.

A cell is (row, column), from 0. `flags_shown` reads all that a client was sent, and yields each offset by
which some cells had been drawn as flagged, with those cells.
"""

import json
import re
from functools import cache

from .clients import PROMPT, Bot, Client
from .expert import HEIGHT, WIDTH
from .notation import ROW_LETTERS, cell_name


def cells_showing(symbol, rows):
    return [(y, x) for y, row in enumerate(rows) for x, shown in enumerate(row) if shown == symbol]


def _typed_flag(cell):
    return f"f {cell_name(cell)}\n".encode()


class Json:
    name = "JSON"
    flag = staticmethod(_typed_flag)
    _ROWS = re.compile(rb'"rows":(\[[^]]*\]).*\n')

    @staticmethod
    def enter(port, command, **options):
        bot = Bot(port, **options)
        bot.must(command)
        return bot

    @classmethod
    def flags_shown(cls, stream):
        for match in cls._ROWS.finditer(stream):
            yield match.end(), cls._flags(match[1])

    @staticmethod
    @cache
    def _flags(rows):
        return cells_showing("F", json.loads(rows))


class Lines:
    name = "line mode"
    flag = staticmethod(_typed_flag)
    _ROW = re.compile(rb"^([a-p]) (.{65})  \1\n", re.MULTILINE)
    _NEWS = re.compile(rb" flagged ([a-p])([0-9]+)\.")
    _COLUMNS = tuple(2 * column + 1 + column // 5 for column in range(WIDTH))  # a gap after every fifth

    @staticmethod
    def enter(port, command):
        client = Client(port)
        client.until(PROMPT)
        assert b"Mines left" in client.ask(command)
        return client

    @classmethod
    def flags_shown(cls, stream):
        for match in cls._ROW.finditer(stream):
            row, drawn = ROW_LETTERS.index(match[1].decode()), match[2].decode()
            yield match.end(), [(row, column) for column, at in enumerate(cls._COLUMNS) if drawn[at] == "F"]

    @classmethod
    def flags_in_news(cls, stream):
        for match in cls._NEWS.finditer(stream):
            yield match.end(), (ROW_LETTERS.index(match[1].decode()), int(match[2]) - 1)


class Screen:
    """`screen raw`, at 80×24. Its output is replayed as a terminal would, to learn where each flag lands."""

    name = "full screen"
    _PIECE = re.compile(rb"\x1b\[([0-9]+);([0-9]+)H|\x1b\[[0-9;?]*[A-Za-z]|([^\x1b]+)")
    _TOP, _LEFT, _CELL_WIDTH = 3, 12, 2  # where the terminal, counting from 1, shows the sign of a1

    @staticmethod
    def enter(port, command):
        client = Lines.enter(port, command)
        client.ask("screen raw", ending=b"quit")
        return client

    @classmethod
    def flag(cls, cell):
        """A right click."""
        report = f"\x1b[<2;{cls._LEFT + cell[1] * cls._CELL_WIDTH};{cls._TOP + cell[0]}"
        return f"{report}M{report}m".encode()

    @classmethod
    def flags_shown(cls, stream):
        y = x = 0
        for match in cls._PIECE.finditer(stream):
            if match[1]:
                y, x = int(match[1]) - cls._TOP, int(match[2]) - cls._LEFT
            elif match[3]:
                text = match[3].decode(errors="replace")
                if "F" in text and 0 <= y < HEIGHT:
                    flags = (at for at, sign in enumerate(text, x) if sign == "F")
                    yield match.end(), [(y, at // cls._CELL_WIDTH) for at in flags]
                x += len(text)
