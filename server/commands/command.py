"""What a command is."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Outcome
from ..play.session import Session

# Given the rest of the line, as typed. It returns an outcome, or raises RefusedError and changes nothing.
Handler: TypeAlias = Callable[[Session, str], Outcome | None]


@dataclass(frozen=True, slots=True)
class Command:
    usage: str
    summary: str
    details: str  # for `help NAME`
    run: Handler

    @property
    def name(self) -> str:
        return self.usage.partition(" ")[0]

    def check_arguments(self, typed: str) -> None:
        arguments = self.usage.partition(" ")[2]
        if bool(typed) != bool(arguments) and not arguments.startswith("["):
            text = f"Expected {self.usage}{' on its own' if typed else ''}: {self.summary}."
            raise RefusedError(ErrorCode.BAD_ARGUMENT, text)


def command(usage: str, summary: str, details: str = "") -> Callable[[Handler], Command]:
    return partial(Command, usage, summary, details)
