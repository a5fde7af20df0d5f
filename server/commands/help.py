"""The answers to `help`."""

from collections.abc import Iterable, Mapping, Sequence

from ..engine.level import HEIGHTS, OPENING, WIDTHS
from ..games.table import GAMES
from ..play.events.base import Text
from ..play.language.grammar import normalise_input
from ..play.language.normalise import strip_punctuation
from ..play.language.notation import PRESETS
from ..play.language.text import quote_input
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.scene import Scene, Transcript
from ..play.session import Session
from ..play.shortcuts import STANDING_KEYS
from .command import Command

LEVELS = "\n".join(
    [
        *(
            f"  {name:13} {level.width}x{level.height}, {level.mines} mines"
            for name, level in PRESETS.items()
        ),
        f"  {'WxH/MINES':13} {WIDTHS[0]} to {WIDTHS[-1]} wide, {HEIGHTS[0]} to {HEIGHTS[-1]} high,"
        f" with room for {OPENING} safe cells",
    ]
)
MOVES = """\
Open every cell that is not a mine. A number counts the mines that touch it.
  c4              open row c, column 4 (also 4c, d c4 or dig c4)
  f c4, u c4      flag it, unflag it (also flag and unflag)
  a1 b2 f c3 c4   several at once: a verb holds for the cells after it
  c3-c7           a run along a row or a column
  c4, when open   chord: if its number has all its flags, open the rest
  sweep           chord everywhere until nothing changes
On the board . is hidden, F a flag, * a mine, and x a flag that proved wrong."""
RULES = """\
Mines are hidden under some of the cells. Open all the others to win.
A number says how many of the eight cells around it hold a mine.
When it touches just that many hidden cells, they are all mines: flag them.
When it has all its flags, its other neighbours are safe: open them.
Opening a mine costs a life. The first cell is always safe.
Type play to begin, then c4 to open a cell and f c4 to flag it."""
KEYS = f"""\
{STANDING_KEYS}
In a game, ? hints, o shows odds, n starts another and m leaves for the menu."""

PAGES = {
    **dict.fromkeys(("moves", "flag", "f", "unflag", "u", "d", "sweep", "chord", "open"), MOVES),
    "dig": f"In a classic game, dig opens a cell.\n{MOVES}",
    **dict.fromkeys(("level", "levels"), LEVELS),
    "3bv": "3BV is the fewest digs that clear a board. Efficiency is 3BV divided by moves.",
    "code": "A finished game shows its board's code. Anyone can replay it with play CODE.",
    "keys": KEYS,
}


_MOST_SUGGESTED = 8
_OUTSIDE_A_SCENE = ("quick", "learn", "play", "quit")  # a game with exact text offers no actions


def explain(topics: Mapping[str, Sequence[Command]], session: Session, typed: str) -> Reply:
    asked, commands = (
        strip_punctuation(normalise_input(typed)),
        {each.name: each for topic in topics.values() for each in topic},
    )
    if not asked:
        fitting = [commands[name] for name in _fitting(session.activity.scene()) if name in commands]
        index = [
            f"  {topic:9} {' '.join(each.name for each in members)}" for topic, members in topics.items()
        ]
        heading = "Every command, by topic. For more, type help and a topic or a command."
        return _page(*_rows(fitting[:_MOST_SUGGESTED]), "", heading, *index, "", session.activity.how_to_move)
    if asked in topics or asked == "all":
        return _page(*_rows(topics.get(asked) or commands.values()))
    parts = [GAMES[asked].about if asked in GAMES else "", PAGES.get(asked, "")]
    if command := commands.get(asked):
        parts = [f"{command.usage}: {command.summary}.", command.details, *parts]
    if not any(parts):
        raise RefusedError(
            ErrorCode.NO_HELP, f"There is no help on {quote_input(asked)}. For the commands, type help."
        )
    return _page(*filter(None, parts))


def _fitting(scene: Scene | Transcript) -> Iterable[str]:
    """The commands behind what full screen would offer here."""
    if isinstance(scene, Transcript):
        return _OUTSIDE_A_SCENE
    actions = *scene.menu, *scene.actions, *scene.more
    offered = (action.command.partition(" ")[0] for action in actions if action.label)
    return dict.fromkeys(offered) or _OUTSIDE_A_SCENE


def _rows(commands: Iterable[Command]) -> list[str]:
    return [f"  {command.usage:31} {command.summary}" for command in commands]


def _page(*lines: str) -> Reply:
    return Reply(Text("\n".join(lines)))
