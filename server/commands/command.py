"""The `Command` type, and the decorator that makes one from a handler."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from ..play.message import Message, Part, Span
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Outcome
from ..play.session import Session

# A handler is given the rest of the line as it was typed. It returns an outcome, or raises RefusedError
# and changes nothing.
Handler: TypeAlias = Callable[[Session, str], Outcome | None]


@dataclass(frozen=True, slots=True)
class Command:
    """One command that a player can type: its name, its help, and the handler that runs it."""

    name: str
    arguments: str  # As help shows them. Empty for a command that takes none.
    needs_arguments: bool
    summary: str
    details: Message  # The rest of the page that `help NAME` shows.
    run: Handler

    @property
    def usage(self) -> str:
        """Return the name and the arguments, such as `look [CELL|ROW|NAME]`."""
        return f"{self.name} {self.arguments}" if self.arguments else self.name

    def check_arguments(self, typed: str) -> None:
        """Refuse arguments if the command takes none, and their absence if it needs some."""
        if typed and not self.arguments:
            raise RefusedError(ErrorCode.BAD_ARGUMENT, f"Expected {self.name} on its own: {self.summary}.")
        if self.needs_arguments and not typed:
            raise RefusedError(ErrorCode.BAD_ARGUMENT, f"Expected {self.usage}: {self.summary}.")


def command(
    name: str, summary: str, *details: Message | Part | Span, required: str = "", optional: str = ""
) -> Callable[[Handler], Command]:
    """Return a decorator that turns a handler into a `Command`.

    Each str in `details` is a paragraph of the command's help. `required` and `optional` are the arguments
    that it must and may be given, as help shows them. A command with neither takes no arguments.
    """

    def decorate(handler: Handler) -> Command:
        arguments = f"{required} {optional}".strip()
        return Command(name, arguments, bool(required), summary, Message(*details), handler)

    return decorate
