"""The answers to `help`."""

from collections.abc import Iterable, Mapping, Sequence

from ..games.table import GAMES
from ..play.events.base import Text
from ..play.language.grammar import tidy
from ..play.language.slips import bare
from ..play.language.text import quoted
from ..play.refusals import Cause, RefusedError
from ..play.replies import Reply
from ..play.scene import Scene, Transcript
from ..play.session import Session
from .command import Command
from .pages import PAGES

_MOST_SUGGESTED = 8
_OUTSIDE_A_SCENE = ("quick", "learn", "play", "quit")  # a game with exact text offers no actions


def explain(topics: Mapping[str, Sequence[Command]], session: Session, typed: str) -> Reply:
    asked, commands = bare(tidy(typed)), {each.name: each for topic in topics.values() for each in topic}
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
            Cause.NO_HELP, f"There is no help on {quoted(asked)}. For the commands, type help."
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
