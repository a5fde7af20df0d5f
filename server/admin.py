"""`minesweeper-admin`: sends commands to a running server, and maintains its data file."""

import sqlite3
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from .ops.admin_socket import AdminError, CommandRefusedError, NoServerError, send_admin_command
from .play.interfaces import StoreError
from .play.players.names import casefold_name
from .settings_parser import SettingsParser
from .store import maintenance, schema
from .store.maintenance import MaintenanceError


def back_up(data: str, target: str) -> str:
    """Copy the data file to `target`, and return a report for the operator."""
    maintenance.back_up(data, target)
    return f"backed up to {target}"


def restore(data: str, backup: str) -> str:
    """Replace the data file with a backup, notify any running server, and return a report."""
    if data == schema.IN_MEMORY:
        raise MaintenanceError(f"{data} is no file to restore to")
    kept = maintenance.restore(data, backup, server_format=_format_of_running_server(data))
    text = f"restored from {backup}" + (f"; what it replaced is kept as {kept}" if kept else "")
    return text + _notify_running_server(data)


def remove_name(data: str, name: str) -> str:
    """Erase a player's name and games from the data file, notify any running server, and return a report."""
    if not maintenance.remove_name(data, casefold_name(name)):
        raise MaintenanceError(f"nobody is called {name!r}")
    return f"removed {name!r}, with its games and scores" + _notify_running_server(data)


def _format_of_running_server(data: str) -> int | None:
    """Return the format that the server on a data file uses, or None if no server is running."""
    try:
        return int(send_admin_command(data, ["format"]))
    except NoServerError:
        return None
    except CommandRefusedError:
        return 2  # Only version 1.1 has the socket and lacks the command.
    except AdminError:
        return schema.CURRENT_FORMAT


def _notify_running_server(data: str) -> str:
    try:
        with suppress(NoServerError):
            send_admin_command(data, ["reread"])
    except AdminError as error:
        return f"; restart the server, which could not be told: {error}"
    return ""


class AdminCommand(NamedTuple):
    """One subcommand of `minesweeper-admin`: its argument, its help, and where it runs."""

    subject: str  # This is the argument's placeholder in the help, if there is an argument.
    summary: str
    run_on_file: Callable[[str, str], str] | None = None  # None means that the server runs it.


COMMANDS = {
    "who": AdminCommand("", "list each connection's name, address, activity and room"),
    "announce": AdminCommand("TEXT", "tell everyone outside marks and dig"),
    "ban": AdminCommand("NAME|ADDRESS", "disconnect a name, an address or a network; keep it out"),
    "unban": AdminCommand("NAME|ADDRESS", "lift a ban"),
    "bans": AdminCommand("", "list the bans"),
    "reset-key": AdminCommand("NAME", "print a new key, and end the old one"),
    "backup": AdminCommand("FILE", "copy the data to a new file", back_up),
    "restore": AdminCommand("FILE", "replace the data with a backup", restore),
    "remove-name": AdminCommand("NAME", "delete a name with its games, for good", remove_name),
}


def main(arguments: Sequence[str] | None = None) -> None:
    """Run `minesweeper-admin` with these command-line arguments."""
    parser = _parser()
    given = list(sys.argv[1:] if arguments is None else arguments)
    dashes = [*given, "--"].index("--")  # argparse loses what follows -- among intermixed options.
    flags = parser.parse_with_fallbacks(given[:dashes])
    flags.subject = [*flags.subject, *given[dashes + 1 :]]
    command = COMMANDS[flags.command]
    words = _words(parser, flags)
    try:
        if command.run_on_file:
            print(command.run_on_file(flags.data, words[1]))
        elif flags.data == schema.IN_MEMORY:
            raise AdminError(f"a server on {flags.data} cannot be reached: it needs a data file")
        else:
            print(send_admin_command(flags.data, words))
    except BrokenPipeError:  # The reader has gone, as with `who | head`.
        sys.stdout = None
    except OSError as error:
        sys.exit(f"{parser.prog}: {error.filename or flags.data}: {error.strerror or error}")
    except (AdminError, MaintenanceError, StoreError, schema.UnusableFileError, sqlite3.Error) as error:
        sys.exit(f"{parser.prog}: {error}")


def _parser() -> SettingsParser:
    lines = (f"  {f'{name} {command.subject}':20}{command.summary}" for name, command in COMMANDS.items())
    listing = "\n".join(lines)
    parser = SettingsParser(
        "minesweeper-admin", f"{listing}\n\nThe last three also work while no server is running."
    )
    parser.add_argument("command", metavar="COMMAND", choices=COMMANDS, help="one of those above")
    parser.add_argument(
        "subject", metavar="SUBJECT", nargs="*", default=[], help="put -- before one that starts with -"
    )
    parser.add_argument(
        "--for", dest="duration", help="how long a ban lasts: 30m, 12h, 7d (default: for ever)"
    )
    return parser


def _words(parser: SettingsParser, flags: Namespace) -> list[str]:
    """Return the command's name and arguments, or exit if they do not fit the command."""
    name = flags.command
    wanted = COMMANDS[name].subject
    subjects = [" ".join(flags.subject)] if wanted == "TEXT" and flags.subject else flags.subject
    if len(subjects) != (1 if wanted else 0):
        parser.error(f"{name} takes {f'one {wanted}' if wanted else 'nothing more'}")
    if flags.duration is not None and name != "ban":
        parser.error("only ban takes --for")
    if wanted != "FILE":  # Bytes that are not UTF-8 arrive as surrogates, which SQLite refuses.
        subjects = [subject.encode(errors="replace").decode() for subject in subjects]
    return [name, *subjects, *([] if flags.duration is None else [flags.duration])]


if __name__ == "__main__":
    main()
