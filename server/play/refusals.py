"""Why a line can be refused."""

from enum import StrEnum, auto


class Cause(StrEnum):
    BAD_LINE = auto()  # too long, or not text
    UNKNOWN_COMMAND = auto()
    BAD_ARGUMENT = auto()
    BAD_MOVE = auto()
    BAD_LEVEL = auto()
    BAD_CODE = auto()
    BAD_NAME = auto()
    NO_HELP = auto()
    WRONG_MODE = auto()
    NO_GAME = auto()
    GAME_OVER = auto()
    GAME_IN_PLAY = auto()
    NO_ADVICE = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    NO_UNDO = auto()
    NO_REPLAY = auto()
    TOO_DENSE = auto()
    NO_ROOM = auto()
    NOT_IN_ROOM = auto()
    ROOM_FULL = auto()
    KICKED = auto()
    LOCKED = auto()
    MUTED = auto()
    TOO_MANY_COMPUTERS = auto()
    NOT_HOST = auto()
    NOT_PLAYING = auto()
    WRONG_PHASE = auto()
    NOT_A_RACE = auto()
    NO_PLAYER = auto()
    NAME_TAKEN = auto()
    WRONG_KEY = auto()
    BANNED = auto()
    HAS_NAME = auto()
    NO_RECORD = auto()
    SECRET = auto()
    NO_NAME = auto()
    TOO_FAST = auto()
    BUSY = auto()
    STORAGE = auto()


class RefusedError(Exception):
    """The line changed nothing. Programs read the cause, and people the text: one line that names it."""

    def __init__(self, cause: Cause, text: str) -> None:
        super().__init__(cause, text)
        self.cause, self.text = cause, text


class NotUnderstoodError(RefusedError):
    """The line is neither a move nor a command."""

    def __init__(self, text: str, suggestion: str) -> None:
        super().__init__(Cause.UNKNOWN_COMMAND, text + (suggestion or " Type help for the list."))
        self.suggestion = suggestion
