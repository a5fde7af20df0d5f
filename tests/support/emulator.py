"""Enough of a terminal to read back what full screen draws. It shares no code with the server."""

import re
import unicodedata

_TOKEN = re.compile(r"\x1b\[([?0-9;]*)([A-Za-z])|(.)", re.DOTALL)
_PEN_CODE = re.compile(r"[34]8;5;\d+|\d+")
_TELNET = re.compile(rb"\xff[\xfb-\xfe].", re.DOTALL)


class Emulator:
    def __init__(self):
        self.cells, self.modes, self.pen, self.y, self.x = {}, {}, {}, 0, 0
        self.bells = 0

    def feed(self, data):
        for parameters, final, character in _TOKEN.findall(_TELNET.sub(b"", data).decode()):
            if character == "\a":
                self.bells += 1
            elif character:
                self._print(character)
            elif final == "H":
                self.y, self.x = (int(number) - 1 for number in parameters.split(";"))
            elif final == "J":
                assert not self.pen
                self.cells = {}
            elif final == "K":
                assert parameters == "2" and not self.pen
                self.cells = {place: cell for place, cell in self.cells.items() if place[0] != self.y}
            elif final == "m":
                self._set_pen(parameters)
            else:
                self.modes[parameters] = final == "h"

    def line(self, y):
        return self._start_of(y, max((x + 1 for row, x in self.cells if row == y), default=0))

    def _start_of(self, y, width):
        return "".join(self.cells.get((y, x), " ")[0] for x in range(width))

    @property
    def text(self):
        widths = {y: x + 1 for y, x in sorted(self.cells)}
        return "\n".join(self._start_of(y, widths.get(y, 0)) for y in range(max(widths, default=-1) + 1))

    def find(self, sign):
        return [place for place, cell in sorted(self.cells.items()) if cell[0] == sign]

    def _set_pen(self, parameters):
        for code in _PEN_CODE.findall(parameters):
            if code == "0":
                self.pen = {}
            else:
                self.pen["ink" if code[0] == "3" else "paper" if len(code) > 1 else code] = code

    def _print(self, character):
        if not self.modes.get("?1049"):
            return
        assert unicodedata.category(character) != "Cc"
        if unicodedata.combining(character):
            base, *look = self.cells[self.y, self.x - 1]
            self.cells[self.y, self.x - 1] = (base + character, *look)
            return
        look = sorted(item for item in self.pen.items() if character != " " or item[0] != "ink")
        for part in (character, "") if unicodedata.east_asian_width(character) == "W" else (character,):
            self.cells[self.y, self.x] = (part, *look)
            if (part, look) == (" ", []):
                del self.cells[self.y, self.x]
            self.x += 1
