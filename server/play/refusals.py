"""The errors with which a player's line is refused."""

from enum import StrEnum, auto

from .message import Offer, Paragraph

RULES_OFFER = Offer("Rules", "rules", "for how to play")  # The answer to a question, such as "what?".


class ErrorCode(StrEnum):
    """The reason that a line was refused, as programs read it in JSON's `error` field and in the metrics.

    "Errors" in docs/json.md gives the meaning of each code. The values are public, so none may change.
    """

    BAD_LINE = auto()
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
    """Raised for a line that cannot be carried out, and that has changed nothing.

    Programs read `code`. People read one line: `text`, which names the cause, and any `offers` of what to
    do instead.
    """

    def __init__(self, code: ErrorCode, text: str, *offers: Offer) -> None:
        super().__init__(code, text, *offers)
        self.code = code
        self.text = text
        self.offers = offers

    @property
    def paragraph(self) -> Paragraph:
        """Return the text and its offers as one part of a message."""
        return Paragraph(self.text, *self.offers)


class NotUnderstoodError(RefusedError):
    """Raised for a line that is neither a move nor a command. `suggestion` is what was probably meant."""

    def __init__(self, text: str, suggestion: Offer | None) -> None:
        super().__init__(ErrorCode.UNKNOWN_COMMAND, text, suggestion or Offer("Help", "help", "for the list"))
        self.suggestion = suggestion
