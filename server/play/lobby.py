"""The lobby and its menus."""

from functools import lru_cache

from .activity import Activity
from .events.base import LobbyGreeting
from .hub import Hub
from .language.grammar import looks_like_moves
from .language.notation import PRESETS
from .message import Offer
from .refusals import ErrorCode, RefusedError
from .room_forms import OPEN_RACE, summarise_options
from .scene import Action, Scene
from .shortcuts import HISTORY, NAME, RENAME, RULES, TICKET

_ASK_CODE = "What is the room's code?"
_ASK_OPTIONS = f"Any of: {summarise_options(OPEN_RACE)}."
_LEVELS = tuple(
    Action(
        "",
        name.capitalize(),
        f"play {name}",
        note=f"{level.width}x{level.height}, {level.mines} mines, no guessing",
    )
    for name, level in PRESETS.items()
)
# The page's home screen has the same groups.
_GROUPS = {
    "Race": (Action("", "Quick race", "quick {level}"),),
    "Play": _LEVELS,
    "Daily": (Action("", "Daily board", "daily", note="the same for everyone today"),),
    "Learn": (
        Action("", "Learn to play", "learn", note="five minutes of lessons"),
        Action("", "Puzzles", "puzzle", note="find a cell that is provably safe"),
    ),
    "Friends": (
        Action("", "Open a race", "race {level}"),
        Action("", "Open a match", "race ", _ASK_OPTIONS, "rounds, a time limit, boards on show", OPEN_RACE),
        Action("", "Open a co-op room", "coop {level}"),
        Action("", "Join a room", "join ", _ASK_CODE, "with a friend's code"),
        Action("", "Watch a room", "watch ", _ASK_CODE, "with a friend's code"),
        Action("", "Public rooms", "rooms"),
    ),
    "Records": (
        Action("", "Scores", "scores {level}"),
        Action("", "Daily scores", "scores daily", note="today's best times"),
        Action("", "Your record", "stats", note="games played and won"),
    ),
    "Account": (NAME, Action("", "Log in", "login ", "What is your key?", "with your key")),
    "Other": (Action("", "Help", "help keys", note="the keys"), Action("", "Quit", "quit")),
}
_MENU = tuple(action._replace(group=group) for group, actions in _GROUPS.items() for action in actions)
_ASK_ID = "Which game? Give its id, or nothing for your last."
_ASK_DAY = "Which day? Give yesterday, or a date like 2026-12-24."
_ASK_NUMBER = "Give a number from 1 to 1,000,000, and any level, like 7 expert."
_MORE = (
    RULES,
    Action("", "Choose a lesson", "learn ", "Which lesson? Give its number."),
    Action("", "Medium puzzles", "puzzle medium"),
    Action("", "Hard puzzles", "puzzle hard"),
    Action("", "Race a ghost", "ghost", note="a best time near your own"),
    Action("", "An earlier daily", "scores daily ", _ASK_DAY, "its best times"),
    Action("", "Play an earlier daily", "daily ", _ASK_DAY, "for practice"),
    Action("", "A board by number", "play number ", _ASK_NUMBER, "the same for all who pick it"),
    Action("", "Best ratings", "scores rating", note="from quick races"),
    HISTORY,
    Action("", "Your matches", "results all", note="each with its id"),
    Action("", "Review a game", "review ", _ASK_ID, "a verdict on each move"),
    Action("", "Replay a game", "replay ", _ASK_ID),
    Action("", "Another board", "play ", "Give a size like 20x12/40, a board's code or a game's id."),
    Action("", "Moves in words", "quiet ", "On or off?", "in lines, for a screen reader"),
    TICKET,
    RENAME,
    Action("", "Log out", "logout", "Log out? You will need your key to come back."),
    Action("", "Erase your name", "forget ", "Give your name to erase it and all its games."),
    Action("", "All commands", "help"),
)


class Lobby(Activity):
    """The activity of a player who is in no game or room.

    It holds nothing of any one player, so a server has only one.
    """

    expects = "a command"

    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def play_input_line(self, line: str) -> None:
        if looks_like_moves(line):
            raise RefusedError(
                ErrorCode.NO_GAME,
                "There is no game to move in.",
                Offer("Play", "play", "to start one"),
                Offer("Help", "help"),
            )

    def scene(self) -> Scene:
        return _scene(self._hub.online)


@lru_cache(maxsize=1)
def _scene(online: int) -> Scene:
    keys = (Action("n", "", "play"),)
    return Scene(
        "lobby",
        "Minesweeper",
        keys,
        status=f"{online} online",
        caption=LobbyGreeting(online),
        menu=_MENU,
        more=_MORE,
    )
