"""The answers to `help`."""

from collections.abc import Mapping

from ..games.table import GAMES
from ..play.events.base import Text
from ..play.grammar import tidy
from ..play.refusals import Cause, RefusedError
from ..play.replies import Reply
from ..play.session import Session
from ..play.slips import bare
from ..play.text import quoted
from .command import Command
from .pages import PAGES


def explain(commands: Mapping[str, Command], session: Session, typed: str) -> Reply:
    topic = bare(tidy(typed))
    if not topic:
        rows = [f"  {command.usage:30} {command.summary}" for command in commands.values()]
        return Reply(Text("\n".join([*rows, session.activity.how_to_move])))
    parts = [GAMES[topic].about if topic in GAMES else "", PAGES.get(topic, "")]
    if command := commands.get(topic):
        parts = [f"{command.usage}: {command.summary}.", command.details, *parts]
    if not any(parts):
        raise RefusedError(
            Cause.NO_HELP, f"There is no help on {quoted(topic)}. For the commands, type help."
        )
    return Reply(Text("\n".join(filter(None, parts))))
