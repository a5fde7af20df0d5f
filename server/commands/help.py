"""The pages of help: the overview, a list for each topic, and a page for each command or subject.

A command's own help stands with its handler. The commands come in as `Topics`, because `table.py`, which
gathers them, imports this module.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from ..engine.level import HEIGHTS, OPENING, WIDTHS
from ..games.table import GAMES
from ..play.activity import Activity
from ..play.language.notation import PRESETS
from ..play.language.text import quote_input
from ..play.message import Heading, Message, Offer, Paragraph, Table
from ..play.refusals import ErrorCode, RefusedError
from ..play.scene import Scene, VerbatimScene
from ..play.shortcuts import KEY_HELP
from .command import Command

Topics: TypeAlias = Mapping[str, Sequence[Command]]

LEVEL_TABLE = Table(
    (),
    (
        *((name, f"{level.width}x{level.height}, {level.mines} mines") for name, level in PRESETS.items()),
        (
            "WxH/MINES",
            f"{WIDTHS[0]} to {WIDTHS[-1]} wide, {HEIGHTS[0]} to {HEIGHTS[-1]} high,"
            f" with room for {OPENING} safe cells",
        ),
    ),
)
RULES = Message(
    "Mines are hidden under some of the cells. Open all the others to win.",
    "A number says how many of the eight cells around it hold a mine.",
    "When it touches just that many hidden cells, they are all mines: flag them.",
    "When it has all its flags, its other neighbours are safe: open them.",
    "Opening a mine costs a life. The first cell is always safe.",
    Offer("Play", "play", "to begin, then c4 to open a cell and f c4 to flag it"),
)
KEYS = Message(KEY_HELP, "In a game, ? hints, o shows odds, n starts another and m leaves for the menu.")
_MOVES = Message(
    "Open every cell that is not a mine. A number counts the mines that touch it.",
    Table(
        (),
        (
            ("c4", "open row c, column 4 (also 4c, d c4 or dig c4)"),
            ("f c4, u c4", "flag it, unflag it (also flag and unflag)"),
            ("a1 b2 f c3 c4", "several at once: a verb holds for the cells after it"),
            ("c3-c7", "a run along a row or a column"),
            ("c4, when open", "chord: if its number has all its flags, open the rest"),
            ("sweep", "chord everywhere until nothing changes"),
        ),
    ),
    "On the board . is hidden, F a flag, * a mine, and x a flag that proved wrong.",
)
_LEAGUES = Message(
    "A match is a race of several rounds, whose points are kept under an id.",
    "A league is a chain of matches, which adds up each name's points.",
    Table(
        (),
        (
            ("race 3 rounds", "open a match"),
            ("results all", "list your matches, with their ids"),
            ("race 3 rounds after ID", "open the next match of that one's league"),
            ("results ID csv", "show its table for a spreadsheet"),
        ),
    ),
)
_RATINGS = Message(
    "Each quick round that you move in changes your rating, by whom you beat.",
    "Leaving a round does not withdraw you from it.",
    Offer("Best ratings", "scores rating", "for yours, and the best"),
)

# The pages on subjects that are not commands.
_SUBJECTS = {
    **dict.fromkeys(("moves", "flag", "f", "unflag", "u", "d", "sweep", "chord", "open"), _MOVES),
    "dig": Message("In a classic game, dig opens a cell.", _MOVES),
    **dict.fromkeys(("level", "levels"), Message(LEVEL_TABLE)),
    **dict.fromkeys(("match", "matches", "league", "leagues", "after", "csv"), _LEAGUES),
    **dict.fromkeys(("rating", "ratings"), _RATINGS),
    "3bv": Message("3BV is the fewest digs that clear a board. Efficiency is 3BV divided by moves."),
    "code": Message(
        Paragraph(
            "A finished game shows its board's code.",
            Offer("Play a code", "play", argument="CODE", sentence="Anyone can replay it with play CODE."),
        )
    ),
    "keys": KEYS,
}

_MOST_SUGGESTED = 8
_DEFAULT_SUGGESTIONS = ("quick", "learn", "play", "quit")
_SECTION_BREAK = Paragraph()
_INDEX_INTRODUCTION = Paragraph(
    "Every command, by topic.",
    Offer("More help", "help", argument="TOPIC", sentence="For more, type help and a topic or a command."),
)


def help_overview(topics: Topics, activity: Activity) -> Message:
    """Return the page for a plain `help`: the commands that suit the activity, then every name by topic."""
    commands = commands_by_name(topics)
    suggested = [commands[name] for name in _offered_commands(activity.scene()) if name in commands]
    index = tuple((topic, " ".join(each.name for each in members)) for topic, members in topics.items())
    return Message(
        _command_table(suggested[:_MOST_SUGGESTED]),
        _SECTION_BREAK,
        _INDEX_INTRODUCTION,
        Table((), index),
        _SECTION_BREAK,
        activity.how_to_move,
    )


def help_page(topics: Topics, subject: str) -> Message:
    """Return the help on one topic, command, game or other subject, or refuse if there is none."""
    commands = commands_by_name(topics)
    if subject == "all":
        return Message(*(_topic_section(topic, members) for topic, members in topics.items()))
    if subject in topics:
        return Message(_command_table(topics[subject]))
    page = Message(GAMES[subject].about if subject in GAMES else None, _SUBJECTS.get(subject))
    if command := commands.get(subject):
        page = Message(f"{command.usage}: {command.summary}.", command.details, page)
    if not page:
        offer = Offer("Help", "help", lead="For the commands")
        raise RefusedError(ErrorCode.NO_HELP, f"There is no help on {quote_input(subject)}.", offer)
    return page


def commands_by_name(topics: Topics) -> dict[str, Command]:
    """Return the commands of every topic in one dict, keyed by name."""
    return {command.name: command for commands in topics.values() for command in commands}


def _offered_commands(scene: Scene | VerbatimScene) -> Iterable[str]:
    """Return the names of the commands behind the keys and menu entries that a scene lists."""
    if isinstance(scene, VerbatimScene):  # A game with exact text has no actions.
        return _DEFAULT_SUGGESTIONS
    actions = *scene.menu, *scene.actions, *scene.more
    names = (action.command_name for action in actions if action.is_listed)
    return dict.fromkeys(names) or _DEFAULT_SUGGESTIONS


def _topic_section(topic: str, commands: Iterable[Command]) -> Message:
    return Message(Heading(topic.capitalize(), ":"), _command_table(commands))


def _command_table(commands: Iterable[Command]) -> Table:
    return Table((), tuple((command.usage, command.summary) for command in commands))
