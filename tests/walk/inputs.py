"""Random input for the walk: any command in the table, with arguments that are often right."""

import re

from server.commands.table import COMMANDS

BOARDS = ["beginner", "beginner", "6x6/5", "8x5/6", "intermediate"]
OPTIONS = [
    "rounds 2",
    "rounds 1 public",
    "limit 20 show",
    "lives 2",
    "3 rounds, 2 lives",
    "public",
    "after {ID}",
]
# These keep rooms busy. Every other command has a weight of 1.
WEIGHTS = {"join": 10, "start": 12, "login": 5, "race": 4, "quick": 4, "play": 6, "name": 3, "ticket": 4}
KEYS = [*"hjklf ynqtm?1234", "\r", "\x1b[A", "\x1b[C", "\x1b[<0;20;8M", "\x1b[<2;24;9M", "\x1b\x1b"]
PAGE_REQUESTS = [
    "key {KEY_NAME}",
    "entry {N} 0",
    "{PICK} {STAGE} {CELL_NUMBER}",
    "join {CODE}",
    "replay {ID}",
]


class Inputs:
    """Makes lines from the commands' own usage, so that a new command is covered as soon as it is added."""

    def __init__(self, random):
        self._random = random
        self.known = {  # The walk adds the rooms, names, secrets and ids that it meets.
            "LEVEL": BOARDS,
            "OPTIONS": OPTIONS,
            "N": ["0", "1", "2", "3"],
            "PAGE": ["1", "2"],
            "CELL": ["a1", "c4"],
            "ROW": ["b"],
            "DATE": ["yesterday", "2030-12-31"],
            "TEXT": ["good luck", "\x1b[2J<b>é"],
            "COMMAND": list(COMMANDS),
            "KEY_NAME": [*"fnyqm ", "escape", "enter", "left"],
            "PICK": ["open", "flag", "chord", "point"],
            "STAGE": [str(stage) for stage in range(4)],
            "CELL_NUMBER": [str(cell) for cell in range(0, 600, 7)],
        }

    def command(self):
        random = self._random
        [command] = random.choices(list(COMMANDS.values()), [WEIGHTS.get(name, 1) for name in COMMANDS])
        if command.name in ("name", "rename") and random.random() < 0.8:
            return f"{command.name} player{random.randrange(99)}"
        wanted = 0.9 if command.name in ("join", "watch") else 0.5
        usage = re.sub(
            r"\[(.*?)\]", lambda part: part[1] if random.random() < wanted else "", command.arguments
        )
        words = [random.choice(word.split("|")) for word in usage.split()]
        return " ".join([command.name, *map(self._fill, words)])

    def key(self):
        return self._random.choice(KEYS)

    def page_request(self):
        return "\\" + self._fill_braces(self._random.choice(PAGE_REQUESTS))

    def _fill(self, word):
        if not word.isupper():
            return word
        return self._fill_braces(self._random.choice(self.known.get(word) or ["1", "nonsense"]))

    def _fill_braces(self, text):
        return re.sub(r"\{(\w+)\}", lambda name: self._fill(name[1]), text)
